package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.device.ClaimFit;
import io.gpuusher.inventory.device.Claims;
import io.gpuusher.inventory.device.DeviceClaim;
import io.gpuusher.inventory.device.DeviceRequest;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps the candidates whose devices can serve the pod's DRA claims: first in kind, and at a later step in number. */
public final class DeviceFilter implements Filter {
    private final boolean counting;

    private DeviceFilter(boolean counting) {
        this.counting = counting;
    }

    static DeviceFilter inKind() {
        return new DeviceFilter(false);
    }

    static DeviceFilter inNumber() {
        return new DeviceFilter(true);
    }

    @Override
    public String name() {
        return counting ? "device count" : "devices";
    }

    @Override
    public Code code() {
        return counting ? Code.TOO_LARGE : Code.NOT_OFFERED;
    }

    @Override
    public boolean appliesTo(PodConstraints pod) {
        return !pod.pod().deviceClaims().isEmpty() && !judged(pod).isEmpty();
    }

    private static List<Claims.Named> judged(PodConstraints pod) {
        return pod.inventory().claims().of(pod.pod()).stream()
                .filter(each -> Claims.isJudged(each.claim(), pod.index().vocabulary()))
                .toList();
    }

    private static Stream<ClaimFit> fit(Claims.Named claim, PodConstraints pod) {
        return Stream.ofNullable(pod.inventory().claims().fits().get(claim.claim()));
    }

    @Override
    public CandidateSet keep(PodConstraints pod, CandidateSet entered) {
        List<Claims.Named> claims = judged(pod);
        List<ClaimFit> fits = claims.stream().flatMap(claim -> fit(claim, pod)).toList();
        if (!counting) {
            return fits.stream().map(ClaimFit::offered).reduce(entered, CandidateSet::and);
        }
        // Where no device is of the right kind, their number is no second fault.
        if (inKind().keep(pod, entered).isEmpty()) {
            return entered;
        }
        CandidateSet left = ClaimFit.holdingAll(
                fits, entered, Claims.forAccelerators(pod.index().vocabulary()));
        return doubt(pod, entered).isPresent() ? left.doubted() : left;
    }

    /** What kept the count from being sure, if it is the claims themselves. Nodes that an earlier step ruled out are not blamed. */
    public static Optional<String> doubt(Funnel funnel) {
        return funnel.stages().stream()
                .filter(stage -> stage.filter() instanceof DeviceFilter devices && devices.counting)
                .findFirst()
                .flatMap(stage -> doubt(funnel.constraints(), stage.entered()));
    }

    private static Optional<String> doubt(PodConstraints pod, CandidateSet among) {
        return judged(pod).stream()
                .flatMap(claim -> fit(claim, pod)
                        .findAny()
                        .map(fit -> fit.failureAmong(among)
                                .map(why -> "a selector of claim " + claim.name() + " " + why)
                                .or(() -> schedulerError(claim, fit, pod.index(), among)))
                        .orElseGet(() -> Optional.of("claim " + claim.name() + " has not been evaluated"))
                        .stream())
                .findFirst();
    }

    private static Optional<String> schedulerError(
            Claims.Named claim, ClaimFit fit, CandidateIndex index, CandidateSet among) {
        return fit.errors().entrySet().stream()
                .flatMap(error -> error.getValue()
                        .and(among)
                        .positions()
                        .mapToObj(position -> "claim " + claim.name() + " asks for all devices, and those of "
                                + index.candidate(position).name() + " " + error.getKey()
                                + ". One such node makes the scheduler give up, so select the others"))
                .findFirst();
    }

    @Override
    public Explanation.Fault explain(Funnel funnel, CandidateSet entered) {
        PodConstraints pod = funnel.constraints();
        List<Claims.Named> claims = judged(pod);
        List<Claims.Named> alone = claims.stream()
                .filter(claim -> fit(claim, pod)
                        .anyMatch(fit -> !(counting ? fit.holding() : fit.offered()).intersects(entered)))
                .toList();
        String asked = Wording.joined(
                        (alone.isEmpty() ? claims : alone)
                                .stream().map(this::describe).toList(),
                        " and ") + " (from " + pod.pod().path() + ".resourceClaims)";
        List<String> devices = CandidateIndex.among(pod.inventory().claims().devices(), entered).stream()
                .sorted()
                .toList();
        return new Explanation.Fault(
                code(),
                counting
                        ? "No matching node can give " + asked + (alone.isEmpty() ? " together" : "")
                                + ", even when empty."
                        : "No node has the devices that suit " + asked + ".",
                devices.isEmpty()
                        ? ""
                        : "Nodes have: "
                                + String.join("; ", devices.subList(0, Math.min(devices.size(), Wording.LISTED)))
                                + ".");
    }

    private String describe(Claims.Named named) {
        DeviceClaim claim = named.claim();
        if (!counting) {
            return "claim " + named.name()
                    + claim.options().stream()
                            .flatMap(option -> option.selectors().stream())
                            .findFirst()
                            .map(selector -> ", which selects "
                                    + Text.line(selector.strip().replaceAll("\\s+", " "), 160))
                            .orElse("");
        }
        List<String> counts = claim.requests().stream()
                .map(request -> Wording.joined(
                        request.options().stream()
                                .map(option ->
                                        option.count() == DeviceRequest.ALL ? "all" : Long.toString(option.count()))
                                .distinct()
                                .toList(),
                        " or "))
                .toList();
        return "claim " + named.name() + (counts.equals(List.of("all")) ? " " : " its ") + Wording.joined(counts, " + ")
                + " devices"
                + claim.constraints().stream()
                        .findFirst()
                        .map(each -> (each.distinct() ? " with different " : " with the same ")
                                + Text.name(each.attribute()))
                        .orElse("");
    }

    /** A claim is an object of its own, which no edit to the pod changes. */
    @Override
    public Concession concession() {
        return Concession.IMPOSSIBLE;
    }
}
