package io.gpuusher.monitor;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Lists;
import io.gpuusher.admission.json.Review;
import io.gpuusher.availability.Cause;
import io.gpuusher.diagnosis.Bulletin;
import io.gpuusher.diagnosis.Diagnoser;
import io.gpuusher.diagnosis.Diagnosis;
import io.gpuusher.diagnosis.State;
import io.gpuusher.diagnosis.WorkloadDiagnoser;
import io.gpuusher.input.InputException;
import io.gpuusher.usage.LivePod;
import io.gpuusher.usage.ObjectRef;
import io.gpuusher.usage.Owners;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What there is to say, at one moment, of the accelerator pods that have waited long enough.
 *
 * @param bulletins for each top owner and a few of its pods
 * @param counts of all those pods
 */
public record Waits(Map<Waits.Addressee, Waits.Statement> bulletins, Map<Waits.NamespaceAndCause, Long> counts) {
    public static final Waits NONE = new Waits(Map.of(), Map.of());

    /** Of each kind of pod in a workload. The owner's Event speaks for the rest. */
    private static final int PODS_TOLD = 3;

    private static final int KINDS_TOLD = 3;

    public record Addressee(String namespace, ObjectRef object) {}

    public record Statement(Cause cause, String message) {
        static Statement of(Diagnosis found) {
            return new Statement(found.main().cause(), Bulletin.write(found));
        }
    }

    public record NamespaceAndCause(String namespace, Cause cause) {}

    /**
     * Diagnoses every pod that waits.
     *
     * @param madeBy pods that were made later than this are left to start
     */
    public static Waits of(Diagnoser diagnoser, Owners owners, Instant madeBy) {
        Waits waits = new Waits(new LinkedHashMap<>(), new HashMap<>());
        // Without the time, a message stays the same while its cause does.
        WorkloadDiagnoser workloads = new WorkloadDiagnoser(diagnoser, owners, Optional.empty());
        Stream<LivePod> settled = diagnoser
                .usage()
                .everyPod()
                .filter(pod -> !pod.isWaiting() || !pod.created().orElse(madeBy).isAfter(madeBy));
        for (WorkloadDiagnoser.Family family : workloads.waitingAmong(settled)) {
            try {
                waits.add(family, workloads);
            } catch (InputException unreadable) {
                waits.counts.merge(
                        new NamespaceAndCause(family.namespace(), Cause.UNKNOWN),
                        (long) family.waiting().size(),
                        Long::sum);
            }
        }
        return waits;
    }

    private void add(WorkloadDiagnoser.Family family, WorkloadDiagnoser workloads) {
        Diagnosis whole = workloads.of(family);
        if (whole.state() == State.NO_ACCELERATOR) {
            return;
        }
        tell(family.namespace(), family.top(), whole);
        // The oldest first, so that the same few pods are told from one round to the next.
        Collection<List<LivePod>> kinds = family.waiting().stream()
                .sorted(comparing((LivePod pod) -> pod.created().orElse(Instant.EPOCH))
                        .thenComparing(LivePod::name))
                .collect(groupingBy(Waits::kind, LinkedHashMap::new, toList()))
                .values();
        int told = 0;
        for (List<LivePod> like : kinds) {
            Diagnosis found = whole;
            if (like.get(0).owner().isPresent() && told++ < KINDS_TOLD) {
                for (LivePod pod : Lists.reverse(like.subList(0, Math.min(PODS_TOLD, like.size())))) {
                    found = workloads.diagnoser().ofPod(Review.creating(pod.object(), pod.namespace()));
                    tell(pod.namespace(), pod.ref(), found);
                }
            }
            counts.merge(
                    new NamespaceAndCause(family.namespace(), found.main().cause()), (long) like.size(), Long::sum);
        }
    }

    /** Pods that are alike in this wait for the same cause. */
    private static List<Object> kind(LivePod pod) {
        return List.of(
                pod.node().isEmpty(),
                pod.amounts(),
                pod.object().get("spec", "schedulingGates").node(),
                pod.object().get("spec", "nodeSelector").node());
    }

    private void tell(String namespace, ObjectRef object, Diagnosis found) {
        if (found.main().cause() != Cause.NONE) {
            bulletins.put(new Addressee(namespace, object), Statement.of(found));
        }
    }
}
