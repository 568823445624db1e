package io.gpuusher.cluster.source;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Dimension;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.AcceleratorHints;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Requirement;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the requirements of one NodePool allow. */
final class KarpenterCandidates {
    private static final String POOL_LABEL = "karpenter.sh/nodepool";

    private final Karpenter.NodePool pool;
    private final Vocabulary vocabulary;
    private final Catalog catalog;

    KarpenterCandidates(Karpenter.NodePool pool, Vocabulary vocabulary) {
        this.pool = pool;
        this.vocabulary = vocabulary;
        catalog = vocabulary.catalog();
    }

    Stream<Candidate> candidates() {
        boolean cpuOnly = pool.requirements().stream()
                .anyMatch(choice -> catalog.machines().keys().contains(choice.key())
                        && choice.isIn()
                        && permitted(choice).allMatch(catalog::isCpuOnly));
        if (cpuOnly || !Collections.disjoint(pool.barred(), Set.of("cpu", "memory", "nodes"))) {
            return Stream.empty();
        }
        Map<String, String> labels = new HashMap<>(pool.labels());
        labels.put(POOL_LABEL, pool.name());
        // One candidate for each zone, model and maker, so that messages can name them.
        List<Map<String, String>> variants = List.of(labels);
        for (Requirement choice : pool.requirements()) {
            boolean named = vocabulary.canonical(choice.key()).equals(Vocabulary.ZONE)
                    || vocabulary.dimension(choice.key()) == Dimension.MODEL
                    || choice.key().endsWith("-manufacturer");
            if (choice.isIn() && (named || choice.values().size() == 1) && !labels.containsKey(choice.key())) {
                variants = variants.stream()
                        .flatMap(variant -> variant.containsKey(choice.key())
                                ? Stream.of(variant)
                                : permitted(choice).map(value -> with(variant, choice.key(), value)))
                        .toList();
            }
        }
        return variants.stream()
                .map(this::candidate)
                .filter(candidate -> candidate.capacity().mayHaveAccelerator(vocabulary));
    }

    private Stream<String> permitted(Requirement choice) {
        return choice.values().stream()
                .filter(value -> pool.requirements().stream()
                        .allMatch(other -> !other.key().equals(choice.key()) || other.accepts(value)));
    }

    private static Map<String, String> with(Map<String, String> labels, String key, String value) {
        Map<String, String> more = new HashMap<>(labels);
        more.put(key, value);
        return more;
    }

    private Candidate candidate(Map<String, String> labels) {
        Optional<Catalog.Platform> provider = catalog.platforms().stream()
                .filter(platform -> platform.name().equals(pool.provider()))
                .findFirst();
        Labels planned = Labels.planned(
                labels,
                pool.requirements(),
                provider.isPresent() ? Labels.Gaps.KNOWN_POOL : Labels.Gaps.UNKNOWN,
                provider.map(platform -> platform.modelLabels().keySet()).orElse(Set.of()),
                vocabulary);
        Optional<Capacity> promised = promised(labels);
        return new Candidate(
                Karpenter.SOURCE,
                pool.name(),
                planned,
                pool.taints(),
                true,
                promised.orElseGet(this::unnamed),
                promised.isPresent()
                        ? ""
                        : "NodePool " + pool.name() + " names no accelerator, but does not rule one out");
    }

    /** Empty unless every node with these labels must have an accelerator. */
    private Optional<Capacity> promised(Map<String, String> labels) {
        List<Catalog.Vendor> named = AcceleratorHints.namedBy(labels, vocabulary);
        if (!named.isEmpty()) {
            return Optional.of(AcceleratorHints.promised(amounts(named.get(0)), vocabulary));
        }
        if (gpuRequirements().allMatch(choice -> choice.acceptsAbsence() || choice.accepts("0"))) {
            return Optional.empty();
        }
        // It must have GPUs but names no maker; nearly all that these clouds offer are the first vendor's.
        Capacity likely = AcceleratorHints.promised(amounts(catalog.vendors().get(0)), vocabulary);
        return Optional.of(
                new Capacity(likely.amounts(), likely.unlisted().doubting(prefixes(KarpenterCandidates::makesGpus))));
    }

    private Map<String, Long> amounts(Catalog.Vendor vendor) {
        long most = gpuRequirements()
                .filter(choice -> choice.key().endsWith("-count") && choice.isIn() && makesGpus(vendor))
                .flatMap(this::permitted)
                .mapToLong(count -> Quantity.parse(count).orElse(Quantity.AMPLE))
                .max()
                .orElse(Quantity.AMPLE);
        return vendor.provisioned().stream()
                .collect(Collectors.toMap(name -> name, name -> isBarred(vendor) ? 0 : most));
    }

    private Capacity unnamed() {
        boolean noGpus = gpuRequirements()
                .anyMatch(choice -> choice.operator().equals(Requirement.DOES_NOT_EXIST)
                        || (choice.key().endsWith("-count")
                                && IntStream.rangeClosed(1, 64)
                                        .noneMatch(count -> choice.accepts(Integer.toString(count)))));
        Predicate<Catalog.Vendor> ruledOut = vendor -> isBarred(vendor) || (noGpus && makesGpus(vendor));
        if (catalog.vendors().stream().noneMatch(ruledOut)) {
            return Capacity.UNKNOWN;
        }
        return new Capacity(
                Map.of(), new Capacity.Unlisted(Answer.MAYBE, Answer.NO, Answer.MAYBE, prefixes(ruledOut.negate())));
    }

    private Stream<Requirement> gpuRequirements() {
        return pool.requirements().stream()
                .filter(choice -> choice.key().contains("-gpu-")
                        && AcceleratorHints.keys(vocabulary).anyMatch(choice.key()::equals));
    }

    private Set<String> prefixes(Predicate<Catalog.Vendor> vendors) {
        return catalog.vendors().stream()
                .filter(vendors)
                .flatMap(vendor -> vendor.prefixes().stream())
                .collect(Collectors.toSet());
    }

    private boolean isBarred(Catalog.Vendor vendor) {
        return pool.barred().contains(vendor.base());
    }

    private static boolean makesGpus(Catalog.Vendor vendor) {
        return vendor.base().endsWith("/gpu");
    }
}
