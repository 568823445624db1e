package io.gpuusher.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Some namespaces' refusals, counted.
 *
 * @param dropped by namespace, those that there was no room for
 */
public record Ledger(Map<Ledger.Subject, Ledger.Occurrences> records, Map<String, HourlyCounts> dropped) {
    public static final Ledger EMPTY = new Ledger(Map.of(), Map.of());

    /** What refusals are counted by. The object is the top owner, where there is one. */
    public record Subject(
            String namespace, String kind, String name, String user, String code, String verdict, boolean refusable) {}

    /**
     * When and how often one refusal happened.
     *
     * @param message the latest
     */
    public record Occurrences(Instant firstSeen, Instant lastSeen, String message, HourlyCounts counts) {
        static Occurrences once(Instant time, String message) {
            return new Occurrences(time, time, message, HourlyCounts.of(time, 1));
        }

        public Occurrences plus(Occurrences other) {
            Occurrences later = other.lastSeen.isBefore(lastSeen) ? this : other;
            return new Occurrences(
                    Comparators.min(firstSeen, other.firstSeen),
                    later.lastSeen,
                    later.message,
                    counts.plus(other.counts));
        }

        private Occurrences with(HourlyCounts others) {
            return new Occurrences(firstSeen, lastSeen, message, others);
        }
    }

    public Ledger plus(Ledger other) {
        Ledger sum = new Ledger(new HashMap<>(records), new HashMap<>(dropped));
        other.records.forEach((subject, more) -> sum.records.merge(subject, more, Occurrences::plus));
        other.dropped.forEach((namespace, more) -> sum.dropped.merge(namespace, more, HourlyCounts::plus));
        return sum;
    }

    public Ledger since(Instant start) {
        return new Ledger(Maps.filterValues(records, each -> !each.lastSeen.isBefore(start)), dropped)
                .counting(counts -> counts.since(start));
    }

    Ledger compacted(Instant now) {
        return counting(counts -> counts.compacted(now));
    }

    private Ledger counting(UnaryOperator<HourlyCounts> change) {
        return new Ledger(
                Map.copyOf(Maps.transformValues(records, each -> each.with(change.apply(each.counts)))),
                Map.copyOf(
                        Maps.filterValues(Maps.transformValues(dropped, change::apply), counts -> counts.total() > 0)));
    }

    public Ledger in(Predicate<String> namespace) {
        return new Ledger(
                Map.copyOf(Maps.filterKeys(records, subject -> namespace.test(subject.namespace))),
                Map.copyOf(Maps.filterKeys(dropped, namespace::test)));
    }

    /** With these records counted among the dropped. */
    Ledger dropping(Collection<Subject> subjects) {
        Ledger left = new Ledger(new HashMap<>(records), new HashMap<>(dropped));
        subjects.forEach(subject -> left.dropped.merge(
                subject.namespace, requireNonNull(left.records.remove(subject)).counts, HourlyCounts::plus));
        return left;
    }

    Set<String> namespaces() {
        return Stream.concat(records.keySet().stream().map(Subject::namespace), dropped.keySet().stream())
                .collect(toCollection(TreeSet::new));
    }
}
