package io.gpuusher.cluster.source.karpenter;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.MachineType;
import io.gpuusher.catalog.Machines;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.pool.Capacities;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.inventory.candidate.OptInLabel;
import io.gpuusher.model.Requirement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The machine types with accelerators that one provider offers. All NodePools share these labels and capacities. */
final class Provider {
    record MachineOffer(MachineType machine, Map<String, String> labels, Capacity capacity) {}

    /** The facts that name a machine. A value of one that the catalog lacks is a machine that the catalog lacks. */
    private static final Set<String> NAMING = Set.of("type", "family", "category", "awsGpu", "skuGpu", "accelerator");

    private final Catalog.Platform platform;
    private final Machines.Cloud cloud;
    private final List<MachineOffer> offers;
    private final Map<String, String> facts;
    private final Map<String, Set<String>> values = new HashMap<>();

    Provider(Catalog.Platform platform, Vocabulary vocabulary) {
        this.platform = platform;
        Machines machines = vocabulary.catalog().machines();
        cloud = machines.cloud(platform.cloud()).orElseThrow();
        offers = machines.typesOf(cloud.name()).stream()
                .map(machine -> new MachineOffer(machine, platform.labels(machine), Capacities.of(machine, vocabulary)))
                .toList();
        offers.forEach(offer -> offer.labels.forEach((key, value) ->
                values.computeIfAbsent(key, unused -> new HashSet<>()).add(value)));
        facts = new HashMap<>(platform.machineLabels());
        facts.putAll(Map.of(MachineType.LABEL, "type", "beta.kubernetes.io/instance-type", "type"));
    }

    Catalog.Platform platform() {
        return platform;
    }

    List<MachineOffer> offers() {
        return offers;
    }

    /** The keys whose value, or absence, follows from the machine type. */
    Set<String> machineKeys() {
        return values.keySet();
    }

    /** Whether this names a machine, family or model that may have accelerators and that the catalog lacks. */
    boolean isUnlisted(String key, String value) {
        String fact = facts.getOrDefault(key, "");
        return NAMING.contains(fact)
                && !values.getOrDefault(key, Set.of()).contains(value)
                && !(isAboutTheMachine(fact) && cloud.isCpuOnly(value));
    }

    private static boolean isAboutTheMachine(String fact) {
        return fact.equals("type") || fact.equals("family") || fact.equals("category");
    }

    /** Whether a NodePool's requirement asks by itself for something that the catalog lacks. */
    boolean asksForUnlisted(Requirement requirement) {
        return requirement.isIn()
                ? requirement.values().stream().anyMatch(value -> isUnlisted(requirement.key(), value))
                : "generation".equals(facts.get(requirement.key()))
                        && requirement.operator().startsWith("Gt")
                        && values.getOrDefault(requirement.key(), Set.of()).stream()
                                .noneMatch(requirement::accepts);
    }

    /** The requirement that rules out the last of the machines that the others name, if there are none left. */
    Optional<Requirement> emptying(List<Requirement> requirements) {
        Predicate<Requirement> names = each -> each.isIn() && NAMING.contains(facts.getOrDefault(each.key(), ""));
        List<MachineOffer> left = new ArrayList<>(requirements.stream().anyMatch(names) ? offers : List.of());
        for (Requirement each : requirements.stream()
                .sorted(Comparator.comparing(names.negate()::test))
                .toList()) {
            if (left.removeIf(offer -> !each.isMetBy(offer.labels)) && left.isEmpty()) {
                return Optional.of(each);
            }
        }
        return Optional.empty();
    }

    /** Whether a requirement leaves only machines without accelerators. */
    boolean isCpuOnly(Requirement requirement) {
        return requirement.isIn()
                && isAboutTheMachine(facts.getOrDefault(requirement.key(), ""))
                && requirement.values().stream().allMatch(cloud::isCpuOnly);
    }

    /** Opens for a pod that names a machine, family or model that the catalog lacks, and that these requirements may allow. */
    record UnlistedOptIn(Provider provider, List<Requirement> requirements, Optional<String> whyNothingElse)
            implements OptInLabel {
        @Override
        public Set<String> keys() {
            return provider.facts.keySet().stream()
                    .filter(key -> NAMING.contains(provider.facts.get(key)))
                    .collect(Collectors.toSet());
        }

        @Override
        public boolean opensFor(String key, String value) {
            if (!provider.isUnlisted(key, value)) {
                return false;
            }
            if (!"type".equals(provider.facts.get(key))) {
                // The models of the families that the catalog lists are known.
                return requirements.stream()
                        .noneMatch(each -> each.isIn()
                                && !each.key().equals(key)
                                && Set.of("type", "family").contains(provider.facts.getOrDefault(each.key(), "")));
            }
            Map<String, String> parts = new HashMap<>(provider.cloud.partsOf(value));
            parts.put("type", value);
            return requirements.stream()
                    .allMatch(each -> Optional.ofNullable(parts.get(provider.facts.get(each.key())))
                            .map(each::accepts)
                            .orElse(true));
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Provider that && platform.equals(that.platform) && offers.equals(that.offers);
    }

    @Override
    public int hashCode() {
        return platform.cloud().hashCode();
    }
}
