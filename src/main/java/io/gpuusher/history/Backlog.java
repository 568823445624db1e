package io.gpuusher.history;

import com.google.common.collect.Maps;
import io.gpuusher.input.Interner;
import io.gpuusher.usage.ObjectRef;
import io.gpuusher.usage.Owners;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The refusals that a replica has counted and not yet stored. Requests only add to it. It is bounded for each namespace, so that a flood costs only its own. */
public final class Backlog {
    private static final int PER_NAMESPACE = 1_500;
    private static final int IN_ALL = 4_000;

    /** What a namespace may add however full it is. */
    private static final int GUARANTEED = 4;

    private static final int NAMESPACES = 2_000;

    /** Owners are looked up later, since that takes a call. */
    private record Unresolved(Ledger.Subject subject, Optional<ObjectRef> owner) {}

    private final InstantSource clock;
    private final Map<String, Map<Unresolved, Ledger.Occurrences>> records = new HashMap<>();
    private final Map<String, HourlyCounts> dropped = new HashMap<>();
    private int size;
    private long droppedInAll;

    public Backlog(InstantSource clock) {
        this.clock = clock;
    }

    public synchronized void add(Refusal refusal) {
        String namespace = refusal.namespace();
        if (records.size() >= NAMESPACES && !records.containsKey(namespace)) {
            droppedInAll++;
            return;
        }
        ObjectRef about = refusal.owner().orElse(refusal.object());
        Unresolved key = new Unresolved(
                new Ledger.Subject(
                        namespace,
                        about.kind(),
                        about.name(),
                        refusal.user(),
                        refusal.code().name(),
                        refusal.verdict().label(),
                        refusal.refusable()),
                refusal.owner());
        Map<Unresolved, Ledger.Occurrences> own = records.computeIfAbsent(namespace, unused -> new HashMap<>());
        if (!own.containsKey(key) && own.size() >= (size < IN_ALL ? PER_NAMESPACE : GUARANTEED)) {
            dropped.merge(namespace, HourlyCounts.of(clock.instant(), 1), HourlyCounts::plus);
            droppedInAll++;
            return;
        }
        size += own.containsKey(key) ? 0 : 1;
        own.merge(
                key,
                Ledger.Occurrences.once(clock.instant(), Interner.copy(refusal.message())),
                Ledger.Occurrences::plus);
    }

    /** How many refusals this replica has had no room for. */
    public synchronized long dropped() {
        return droppedInAll;
    }

    /** Takes out all that some namespaces have, each under its top owner. */
    public Ledger take(Predicate<String> namespace, Owners owners) {
        Map<Unresolved, Ledger.Occurrences> taken = new HashMap<>();
        Ledger ledger = new Ledger(new HashMap<>(), new HashMap<>());
        synchronized (this) {
            Maps.filterKeys(records, namespace::test).values().forEach(taken::putAll);
            ledger.dropped().putAll(Maps.filterKeys(dropped, namespace::test));
            records.keySet().removeIf(namespace);
            dropped.keySet().removeIf(namespace);
            size -= taken.size();
        }
        taken.forEach((key, seen) -> ledger.records().merge(resolved(key, owners), seen, Ledger.Occurrences::plus));
        return ledger;
    }

    private static Ledger.Subject resolved(Unresolved key, Owners owners) {
        Ledger.Subject own = key.subject;
        return key.owner
                .map(owner -> owners.top(own.namespace(), owner))
                .map(top -> new Ledger.Subject(
                        own.namespace(),
                        top.kind(),
                        top.name(),
                        own.user(),
                        own.code(),
                        own.verdict(),
                        own.refusable()))
                .orElse(own);
    }
}
