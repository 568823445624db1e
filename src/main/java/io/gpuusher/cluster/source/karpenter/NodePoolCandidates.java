package io.gpuusher.cluster.source.karpenter;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.MachineType;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.AcceleratorHints;
import io.gpuusher.cluster.node.NodeTemplate;
import io.gpuusher.cluster.pool.Capacities;
import io.gpuusher.input.Interner;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.inventory.candidate.JoinedLabels;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Syntax;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What one NodePool can start: a candidate for each machine type that passes its requirements, and one for those that the catalog lacks. */
public final class NodePoolCandidates {

    /**
     * What a NodePool's candidates depend on beside the NodePool.
     *
     * @param own templates of its nodes, live or remembered
     * @param labelKeys those that its nodes have had
     * @param seen by machine type, the accelerators that any pool's nodes offered
     * @param zones those in which the cluster has nodes
     */
    public record Context(
            List<NodeOverlay> overlays,
            List<NodeTemplate> own,
            Set<String> labelKeys,
            Map<String, Map<String, Long>> seen,
            List<String> zones,
            List<String> regions) {}

    private final Vocabulary vocabulary;
    private final Map<String, Provider> providers = new HashMap<>();

    public NodePoolCandidates(Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
    }

    public List<Candidate> of(NodePool pool, Context context) {
        if (Stream.of("cpu", "memory", "nodes").anyMatch(resource -> !pool.allows(resource, 1))) {
            return List.of();
        }
        Optional<Provider> provider = pool.platform(vocabulary.catalog())
                .map(platform ->
                        providers.computeIfAbsent(platform.name(), unused -> new Provider(platform, vocabulary)));
        List<Candidate> candidates = provider.map(known -> ofKnownProvider(pool, known, context))
                .orElseGet(() -> List.of(ofUnknownProvider(pool)));
        return pool.isStatic()
                ? candidates.stream()
                        .map(each -> each.doubting(
                                "NodePool " + pool.name() + " has a fixed number of nodes, and starts none for a pod"))
                        .toList()
                : candidates;
    }

    private List<Candidate> ofKnownProvider(NodePool pool, Provider provider, Context context) {
        // Karpenter treats the template's labels as requirements too.
        List<Requirement> requirements = Stream.concat(
                        pool.requirements().stream(),
                        pool.labels().entrySet().stream()
                                .map(label -> Requirement.in(label.getKey(), label.getValue())))
                .toList();
        List<Requirement> onMachines = requirements.stream()
                .filter(each -> provider.machineKeys().contains(each.key()))
                .toList();
        if (onMachines.stream().anyMatch(provider::isCpuOnly)) {
            return List.of();
        }
        Labels shared = shared(pool, provider, context);
        String doubt = pool.requirements().stream()
                .map(Requirement::key)
                .filter(key -> provider.platform().owns(key)
                        && !provider.machineKeys().contains(key)
                        && key.matches(".*/(instance|sku)-.*"))
                .findFirst()
                .map(key -> "the catalog does not know which machines meet NodePool " + pool.name()
                        + "'s requirement on " + key)
                .orElse("");
        List<Candidate> candidates = new ArrayList<>();
        for (Provider.MachineOffer offer : provider.offers()) {
            if (onMachines.stream().allMatch(each -> each.isMetBy(offer.labels()))
                    && isWithinLimits(offer.machine(), pool)) {
                Labels labels = shared.withFixed(new JoinedLabels(shared.fixed(), offer.labels()));
                candidates.add(new Candidate(
                        Source.KARPENTER,
                        pool.name(),
                        labels,
                        pool.taints(),
                        true,
                        capacity(offer, labels, provider, context),
                        doubt));
            }
        }
        candidates.add(unlisted(pool, provider, shared, onMachines));
        return candidates;
    }

    /** The labels that do not depend on the machine type. */
    private Labels shared(NodePool pool, Provider provider, Context context) {
        Map<String, String> fixed = new HashMap<>(pool.labels());
        fixed.putAll(provider.platform().fixedLabels());
        List<Requirement> choices = new ArrayList<>(pool.requirements());
        fixed.keySet().removeAll(provider.machineKeys());
        choices.removeIf(each -> provider.machineKeys().contains(each.key()));
        Map<String, List<String>> usual = Map.of(
                "karpenter.sh/capacity-type",
                List.of("on-demand", "spot", "reserved"),
                "kubernetes.io/os",
                List.of("linux", "windows"),
                vocabulary.catalog().keys().regions().get(0),
                context.regions());
        new TreeMap<>(usual).forEach((key, values) -> {
            if (!values.isEmpty()
                    && choices.stream()
                            .noneMatch(each -> each.isIn() && each.key().equals(key))) {
                choices.add(Requirement.in(key, values));
            }
        });
        // What is no choice at all can be named in messages and added as a selector.
        choices.stream()
                .filter(each -> each.isIn() && each.values().size() == 1)
                .forEach(each -> fixed.putIfAbsent(each.key(), each.values().get(0)));
        Labels labels = Labels.planned(fixed, Labels.Gaps.PROVISIONED, vocabulary)
                .on(provider.platform().name())
                .choosing(choices, vocabulary)
                .opening(context.labelKeys().stream()
                        .filter(key -> !provider.machineKeys().contains(key))
                        .toList());
        return labels.surelyIn(
                Requirement.listedBy(labels.choicesOf(Vocabulary.ZONE)).orElse(context.zones()));
    }

    private static boolean isWithinLimits(MachineType machine, NodePool pool) {
        Map<String, Long> whole = machine.surely();
        whole.putAll(machine.atMost());
        // Karpenter counts a machine's memory less what the hypervisor takes.
        whole.computeIfPresent("memory", (name, amount) -> amount / 10 * 9);
        return whole.entrySet().stream().allMatch(amount -> pool.allows(amount.getKey(), amount.getValue()));
    }

    private Capacity capacity(Provider.MachineOffer offer, Labels labels, Provider provider, Context context) {
        String type = offer.machine().name();
        List<NodeTemplate> own = context.own().stream()
                .filter(seen -> seen.works(vocabulary)
                        && vocabulary.catalog().machineType(seen.labels()).equals(type))
                .toList();
        Capacity capacity = own.isEmpty() && !context.seen().containsKey(type)
                ? offer.capacity()
                : Capacities.asSeen(offer.capacity(), own, context.seen().getOrDefault(type, Map.of()), vocabulary);
        for (NodeOverlay overlay : context.overlays()) {
            capacity = overlay.applyTo(capacity, labels.fixed(), provider.machineKeys());
        }
        return context.overlays().isEmpty() && context.seen().isEmpty() ? capacity : Interner.copy(capacity);
    }

    /** Machines that the catalog lacks count only where the NodePool, or else the pod, names one. */
    private Candidate unlisted(NodePool pool, Provider provider, Labels shared, List<Requirement> onMachines) {
        List<Requirement> choices = onMachines.stream()
                .map(each -> each.isIn() && provider.asksForUnlisted(each)
                        ? Requirement.in(
                                each.key(),
                                each.values().stream()
                                        .filter(value -> provider.isUnlisted(each.key(), value))
                                        .toList())
                        : each)
                .toList();
        Candidate unlisted = new Candidate(
                Source.KARPENTER,
                pool.name(),
                shared.choosing(choices, vocabulary).opening(provider.machineKeys()),
                pool.taints(),
                true,
                limited(Capacities.unknown(provider.platform().name(), vocabulary), pool),
                "NodePool " + pool.name() + " allows machine types that the catalog does not know");
        return onMachines.stream().anyMatch(provider::asksForUnlisted)
                ? unlisted
                : unlisted.behind(new Provider.UnlistedOptIn(
                        provider,
                        onMachines,
                        provider.emptying(onMachines)
                                .map(each -> "NodePool " + pool.name() + "'s requirement on " + each.key()
                                        + " rules out every machine with accelerators that it names.")));
    }

    private Candidate ofUnknownProvider(NodePool pool) {
        Map<String, String> fixed = new HashMap<>(pool.labels());
        pool.requirements().stream()
                .filter(each -> each.isIn() && each.values().size() == 1)
                .forEach(each -> fixed.putIfAbsent(each.key(), each.values().get(0)));
        Labels labels =
                Labels.planned(fixed, Labels.Gaps.UNKNOWN, vocabulary).on("").choosing(pool.requirements(), vocabulary);
        Optional<Catalog.Vendor> vendor = AcceleratorHints.namedBy(fixed, vocabulary).stream()
                .findFirst()
                .filter(named -> pool.allows(named.base(), 1));
        return new Candidate(
                Source.KARPENTER,
                pool.name(),
                labels.surelyIn(labels.zones(vocabulary)),
                pool.taints(),
                true,
                limited(
                        vendor.map(named -> Capacities.uncounted(named.provisioned(), vocabulary))
                                .orElseGet(() -> Capacities.unknown("", vocabulary)),
                        pool),
                vendor.isPresent()
                        ? ""
                        : "NodePool " + pool.name()
                                + (demandsAccelerators(pool)
                                        ? " asks for accelerators, but the catalog does not know its provider's machines"
                                        : " names no accelerator, but does not rule one out"));
    }

    private boolean demandsAccelerators(NodePool pool) {
        return pool.requirements().stream()
                .anyMatch(each -> !each.acceptsAbsence()
                        && !Collections.disjoint(
                                Syntax.words(each.key()),
                                vocabulary.catalog().resources().acceleratorWords()));
    }

    private static Capacity limited(Capacity capacity, NodePool pool) {
        Map<String, Long> bounds = new HashMap<>(capacity.bounds());
        pool.limits().forEach((resource, limit) -> bounds.merge(resource, limit, Math::min));
        bounds.remove("nodes");
        return new Capacity(capacity.amounts(), Map.copyOf(bounds), capacity.unlisted());
    }
}
