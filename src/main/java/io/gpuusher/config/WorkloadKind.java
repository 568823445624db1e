package io.gpuusher.config;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where a kind of workload keeps its pods and their counts. docs/jobs.md describes each key.
 *
 * @param minCount how many of all its pods must run together, where that is fewer than its pod sets say
 * @param enforced whether its scheduler starts none of them until all can start
 * @param elsewhere whether its pods are made in another cluster
 */
public record WorkloadKind(
        String group,
        String kind,
        String plural,
        List<String> aliases,
        List<PodSetRow> podSets,
        Optional<Formula> minCount,
        Formula enforced,
        Formula elsewhere,
        Queueing queue,
        boolean rollsOut) {
    /** When Kueue holds it. */
    public enum Queueing {
        NONE,
        /** If it has the queue label. */
        LABELLED,
        /** Also if its namespace has a queue named default. */
        DEFAULT,
        /** If it has the label, and then pod by pod. */
        PODS
    }

    /**
     * Some like pods.
     *
     * @param at the steps to them from the object, of which {@code *} stands for every item
     * @param form what is at the path, which starts from there
     * @param placement for a kind without a template, further mappings whose nodeSelector its pods get
     */
    public record PodSetRow(
            List<String> at,
            Form form,
            List<String> path,
            Formula count,
            Formula minCount,
            Formula queued,
            Formula alone,
            List<Path> placement) {}

    /** Steps from the object, or from a pod set. */
    public record Path(boolean fromObject, List<String> steps) {}

    /** A pod spec; or, for a kind without a template, a container's resources, a device's name and quantity, or a count under {@code gpu}. */
    public enum Form {
        SPEC,
        RESOURCES,
        DEVICE,
        GPUS
    }

    /** Whether kubectl would take this word for it. */
    public boolean isCalled(String word) {
        return Stream.concat(Stream.of(kind, plural), aliases.stream())
                .anyMatch(name -> word.equalsIgnoreCase(name) || word.equalsIgnoreCase(name + "." + group));
    }

    /** The paths that its row reads beside the pod specs. Each ends before its first list position or {@code *}. */
    public Stream<List<String>> paths() {
        return wholePaths()
                .map(path -> path.stream()
                        .takeWhile(step -> !step.matches("\\*|\\d+"))
                        .toList());
    }

    /** The last step of each. */
    public Set<String> fieldNames() {
        return wholePaths()
                .filter(path -> !path.isEmpty())
                .map(Iterables::getLast)
                .collect(Collectors.toSet());
    }

    private Stream<List<String>> wholePaths() {
        Stream<List<String>> ofObject = Stream.concat(minCount.stream(), Stream.of(enforced, elsewhere))
                .flatMap(formula -> formula.paths(List.of()));
        Stream<List<String>> ofSets = podSets.stream()
                .flatMap(set -> Stream.concat(
                        Stream.of(set.count, set.minCount, set.queued, set.alone)
                                .flatMap(formula -> formula.paths(set.at)),
                        set.form == Form.SPEC
                                ? Stream.empty()
                                : Stream.of(Stream.concat(set.at.stream(), set.path.stream())
                                        .toList())));
        return Stream.concat(ofObject, ofSets);
    }
}
