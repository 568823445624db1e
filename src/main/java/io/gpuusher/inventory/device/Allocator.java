package io.gpuusher.inventory.device;

import io.gpuusher.model.Answer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Whether the scheduler could allocate some claims together on an empty node.
 *
 * <p>It searches twice. Only if every doubt goes against the claims and they still fit is the answer yes, and only if
 * every doubt goes their way and they still do not is it no.
 */
public final class Allocator {
    private static final int DEVICES_PER_CLAIM = 32;

    /** Far more than like devices need, since only one of each kind is tried for a place. */
    private static final int STEPS = 5_000;

    /** A request, with where its options start among its claim's. */
    private record Wanted(ClaimView view, int claim, DeviceRequest request, int firstOption) {
        long count(int option) {
            return request.options().get(option).count();
        }

        List<Pick> suitable(int option) {
            return IntStream.range(0, view.devices().size())
                    .mapToObj(device -> new Pick(this, option, device))
                    .filter(pick -> pick.answer() != Answer.NO)
                    .toList();
        }
    }

    private record Pick(Wanted wanted, int option, int device) {
        DeviceRequest.Option spec() {
            return wanted.request.options().get(option);
        }

        ClaimView.Match match() {
            return wanted.view.devices().get(device);
        }

        Answer answer() {
            return match().options().get(wanted.firstOption + option);
        }
    }

    private final List<ClaimView> views;
    private final List<Wanted> wanted;
    private final boolean hopeful;
    private final List<Pick> picks = new ArrayList<>();
    private int steps;
    private boolean allBrokeConstraint;

    private Allocator(List<ClaimView> views, List<Wanted> wanted, boolean hopeful) {
        this.views = views;
        this.wanted = wanted;
        this.hopeful = hopeful;
    }

    /**
     * The views are of one node.
     *
     * @param decisive the requests that can rule a node out; the driver of any other may only be late
     */
    public static Answer answer(List<ClaimView> views, Predicate<DeviceRequest> decisive) {
        List<Wanted> all = wanted(views);
        if (new Allocator(views, all, false).serve(0)) {
            return Answer.YES;
        }
        Allocator hopeful = new Allocator(
                views, all.stream().filter(each -> decisive.test(each.request)).toList(), true);
        return views.get(0).partial() || hopeful.serve(0) || hopeful.steps > STEPS ? Answer.MAYBE : Answer.NO;
    }

    /**
     * Why the scheduler, on coming to this node, would end its attempt with an error and try no other node. It does so only for a request for all
     * devices, and the words are about those.
     */
    public static Optional<String> schedulerError(ClaimView view) {
        if (view.claim().options().stream().noneMatch(option -> option.count() == DeviceRequest.ALL)) {
            return Optional.empty();
        }
        Allocator search = new Allocator(List.of(view), wanted(List.of(view)), false);
        if (search.wanted.stream().mapToLong(Allocator::fewestDevices).sum() > DEVICES_PER_CLAIM) {
            return Optional.of("are more than the " + DEVICES_PER_CLAIM + " that a claim can hold");
        }
        search.serve(0);
        return Optional.of("break its constraint").filter(unused -> search.allBrokeConstraint);
    }

    private static long fewestDevices(Wanted wanted) {
        return IntStream.range(0, wanted.request.options().size())
                .mapToLong(option -> wanted.count(option) == DeviceRequest.ALL
                        ? sure(wanted.suitable(option)).size()
                        : wanted.count(option))
                .min()
                .orElse(0);
    }

    /** Whether each request has some device that may suit it, in whatever number. */
    public static boolean isOffered(ClaimView view, Predicate<DeviceRequest> decisive) {
        return view.partial()
                || wanted(List.of(view)).stream()
                        .allMatch(
                                each -> !decisive.test(each.request) || view.mayServe(each.request, each.firstOption));
    }

    private static List<Wanted> wanted(List<ClaimView> views) {
        List<Wanted> all = new ArrayList<>();
        for (int claim = 0; claim < views.size(); claim++) {
            int first = 0;
            for (DeviceRequest request : views.get(claim).claim().requests()) {
                all.add(new Wanted(views.get(claim), claim, request, first));
                first += request.options().size();
            }
        }
        return all;
    }

    /** Whether this request and all after it can be served, beside the picks so far. */
    private boolean serve(int request) {
        if (request == wanted.size()) {
            return true;
        }
        Wanted next = wanted.get(request);
        for (int option = 0; option < next.request.options().size() && ++steps <= STEPS; option++) {
            List<Pick> suitable = next.suitable(option);
            List<Pick> sure = sure(suitable);
            boolean served = next.count(option) == DeviceRequest.ALL
                    ? !suitable.isEmpty() && (hopeful || sure.size() == suitable.size()) && takeAll(sure, request)
                    : take(hopeful ? suitable : sure, next.count(option), request);
            if (served) {
                return true;
            }
        }
        return false;
    }

    private static List<Pick> sure(List<Pick> suitable) {
        return suitable.stream().filter(pick -> pick.answer() == Answer.YES).toList();
    }

    private boolean takeAll(List<Pick> all, int request) {
        if (all.isEmpty()) {
            return serve(request + 1);
        }
        Pick first = all.get(0);
        if (!isFree(first) || ++steps > STEPS) {
            return false;
        }
        if (!meetsConstraints(first)) {
            allBrokeConstraint |= !first.match().values().contains(ClaimView.INCOMPARABLE);
            return false;
        }
        picks.add(first);
        boolean served = takeAll(all.subList(1, all.size()), request);
        picks.remove(picks.size() - 1);
        return served;
    }

    private boolean take(List<Pick> among, long count, int request) {
        if (count <= 0) {
            return serve(request + 1);
        }
        List<Pick> free = among.stream()
                .filter(pick -> isFree(pick) && meetsConstraints(pick))
                .toList();
        Set<List<Object>> tried = new HashSet<>();
        for (int at = 0; at + count <= free.size() && ++steps <= STEPS; at++) {
            if (tried.add(kindOf(free.get(at).device))) {
                picks.add(free.get(at));
                if (take(free.subList(at + 1, free.size()), count - 1, request)) {
                    return true;
                }
                picks.remove(picks.size() - 1);
            }
        }
        return false;
    }

    /** Devices of one kind can stand in for each other. */
    private List<Object> kindOf(int device) {
        return List.of(
                views.stream().map(view -> view.devices().get(device)).toList(),
                picks.stream()
                        .filter(pick -> pick.device == device)
                        .map(Pick::spec)
                        .toList());
    }

    private boolean isFree(Pick pick) {
        if (pick.match().taken()
                && !pick.spec().admin()
                && !(hopeful && pick.match().shareable())) {
            return false;
        }
        int ofItsClaim = 0;
        for (Pick earlier : picks) {
            boolean mayShare = hopeful
                    && (pick.match().shareable()
                            || pick.spec().admin()
                            || earlier.spec().admin());
            if (earlier.device == pick.device
                    ? !mayShare
                    : !hopeful && pick.match().overlaps() && earlier.match().overlaps()) {
                return false;
            }
            ofItsClaim += earlier.wanted.claim == pick.wanted.claim ? 1 : 0;
        }
        return ofItsClaim < DEVICES_PER_CLAIM;
    }

    private boolean meetsConstraints(Pick pick) {
        List<DeviceClaim.Constraint> constraints = pick.wanted.view.claim().constraints();
        return IntStream.range(0, constraints.size())
                .filter(at -> constraints.get(at).covers(pick.spec()))
                .allMatch(at -> {
                    DeviceClaim.Constraint constraint = constraints.get(at);
                    Integer value = pick.match().values().get(at);
                    if (value == ClaimView.INCOMPARABLE) {
                        return hopeful;
                    }
                    return value != ClaimView.LACKING
                            && picks.stream()
                                    .filter(earlier -> earlier.wanted.claim == pick.wanted.claim
                                            && constraint.covers(earlier.spec()))
                                    .map(earlier -> earlier.match().values().get(at))
                                    .allMatch(earlier -> earlier == ClaimView.INCOMPARABLE
                                            || earlier.equals(value) != constraint.distinct());
                });
    }
}
