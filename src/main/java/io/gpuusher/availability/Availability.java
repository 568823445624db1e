package io.gpuusher.availability;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import io.gpuusher.input.Text;
import io.gpuusher.model.Pod;
import io.gpuusher.usage.Usage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Puts the causes of one pod's wait in order: what holds it whatever the nodes have, then today's nodes, then the pools that could grow. Not thread-safe. */
public final class Availability {
    private static final int SURVEYS_KEPT = 32;

    /** What follows from a survey, and so holds for all like pods. */
    private record Shared(List<Reason> nearMisses, List<Reason> unavailable, List<Reason> ofPools) {}

    private final Surveyor surveyor;
    private final Usage usage;
    private final Map<Survey, Shared> shared = CacheBuilder.newBuilder()
            .weakKeys()
            .concurrencyLevel(1)
            .maximumSize(SURVEYS_KEPT)
            .<Survey, Shared>build()
            .asMap();

    public Availability(Surveyor surveyor) {
        this.surveyor = surveyor;
        usage = surveyor.usage();
    }

    /** What holds a pod back whatever the nodes have. */
    public Optional<Reason> heldBack(Waiter waiter) {
        return MissingObjects.of(waiter, usage).or(() -> Held.of(waiter, usage));
    }

    /** A faulty node may be all that keeps a pod from running, even one that admission would refuse. */
    public Optional<Reason> deviceFault(Waiter waiter) {
        return waiter.accelerator().isEmpty() ? Optional.empty() : DeviceFault.of(waiter, usage);
    }

    /** For an unbound pod that can run. There is at least one, and the main one is first. */
    public List<Reason> causes(Waiter waiter) {
        Optional<Reason> held = heldBack(waiter);
        if (held.isPresent()) {
            return List.of(held.get());
        }
        if (waiter.evaluation().remaining().isEmpty()) {
            return List.of(unknown(waiter, "gpu-usher leaves it alone."));
        }
        Survey survey = surveyor.survey(waiter);
        Shared like = shared.computeIfAbsent(
                survey,
                unused -> new Shared(
                        Stream.of(
                                        HostPorts.in(survey),
                                        PodAffinity.in(survey),
                                        Spread.in(survey),
                                        OtherResources.in(survey))
                                .flatMap(Optional::stream)
                                .toList(),
                        Stream.of(NodeUnavailable.in(survey), DeviceFault.of(waiter, usage))
                                .flatMap(Optional::stream)
                                .toList(),
                        new PoolGrowth(waiter, usage).ofPools()));
        List<Reason> growth = new PoolGrowth(waiter, usage).withEvents(like.ofPools);
        if (survey.nodes().stream()
                        .anyMatch(node -> node.takesPods()
                                && (!usage.knowsPods()
                                        || node.obstacles().keySet().equals(Set.of(Cause.UNKNOWN))))
                && (!usage.knowsPods() || survey.fitting().isEmpty())) {
            String why = usage.knowsPods()
                    ? "Its devices are shared or handed out in a way that gpu-usher does not count."
                    : "To see what is free, you must be allowed to list all pods.";
            return Stream.concat(Stream.of(unknown(waiter, why)), growth.stream())
                    .toList();
        }
        if (!survey.fitting().isEmpty()) {
            return List.of(withRoom(waiter, survey.fitting()));
        }
        List<Reason> causes = Stream.of(
                        like.nearMisses, Busy.in(survey, waiter, usage).stream().toList(), like.unavailable, growth)
                .flatMap(List::stream)
                .toList();
        return causes.isEmpty()
                ? List.of(unknown(waiter, "No node that fits is up, and nothing shows whether one is being added."))
                : causes;
    }

    /** If the scheduler has turned the pod down, or may for a reason that we do not judge, then room is no promise. */
    private Reason withRoom(Waiter waiter, List<NodeFit> nodes) {
        String room = "There is room for it on " + Text.names(Lists.transform(nodes, NodeFit::name), 3) + ".";
        Optional<String> unbound = waiter.pod().volumes().stream()
                .map(Pod.Volume::claim)
                .filter(claim -> !claim.isEmpty()
                        && usage.lacks(Usage.USABLE_CLAIM, waiter.pod().namespace() + "/" + claim))
                .findFirst();
        if (unbound.isPresent()) {
            return unknown(waiter, room + " Its claim " + Text.name(unbound.get()) + " has no volume yet.");
        }
        boolean ownRules = !waiter.inventory()
                .vocabulary()
                .catalog()
                .placers()
                .schedulers()
                .contains(waiter.pod().scheduling().schedulerName());
        return ownRules || !waiter.schedulersWords().isEmpty() ? unknown(waiter, room) : Cause.NONE.because(room);
    }

    private static Reason unknown(Waiter waiter, String known) {
        return Cause.UNKNOWN.because(
                known + (waiter.schedulersWords().isEmpty() ? "" : " The scheduler says: " + waiter.schedulersWords()));
    }
}
