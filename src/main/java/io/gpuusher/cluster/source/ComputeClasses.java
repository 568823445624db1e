package io.gpuusher.cluster.source;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.AcceleratorHints;
import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Taint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** GKE's ComputeClasses: a candidate for each priority and zone. */
final class ComputeClasses implements CandidateSource {
    private static final Source SOURCE = new Source(Source.Strength.PROVISIONER, "compute-class");

    private static final String GKE = "cloud.google.com/";
    static final String CLASS_LABEL = GKE + "compute-class";
    private static final String POOL_LABEL = GKE + "gke-nodepool";
    private static final String GPU_LABEL = GKE + "gke-accelerator";
    private static final String TPU_LABEL = GKE + "gke-tpu-accelerator";

    /**
     * @param amounts empty if it names no accelerator
     * @param pools the existing pools that it is confined to, if any
     */
    record Priority(
            Map<String, String> labels,
            List<Taint> taints,
            List<String> zones,
            Map<String, Long> amounts,
            String machine,
            List<String> pools) {}

    record ComputeClass(String name, List<Priority> priorities, boolean createsPools) {}

    static final WatchedKind<ComputeClass> KIND =
            WatchedKind.of("cloud.google.com", "ComputeClass", "computeclasses", "spec", ComputeClasses::read);

    @Override
    public Source source() {
        return SOURCE;
    }

    @Override
    public List<? extends WatchedKind<?>> inputs() {
        return List.of(KIND);
    }

    private static Optional<ComputeClass> read(Field object) {
        Field spec = object.get("spec");
        List<Priority> priorities = new ArrayList<>(spec.get("priorities").map(priority -> priority(priority, object)));
        // Without a rule, or past the last one, GKE falls back on any machine.
        if (priorities.isEmpty() || spec.get("whenUnsatisfiable").text().equals("ScaleUpAnyway")) {
            priorities.add(priority(spec.emptied(), object));
        }
        return Optional.of(new ComputeClass(
                WatchedKind.nameOf(object),
                priorities,
                spec.get("nodePoolAutoCreation", "enabled").flag()
                        || spec.get("autopilot", "enabled").flag()));
    }

    private static Priority priority(Field rule, Field object) {
        Field shared = object.get("spec", "nodePoolConfig");
        String name = WatchedKind.nameOf(object);
        Map<String, String> labels = new HashMap<>(shared.get("nodeLabels").textMap());
        labels.putAll(rule.get("nodeLabels").textMap());
        List<Taint> taints = new ArrayList<>(ApiTypes.taints(shared.get("taints")));
        taints.addAll(ApiTypes.taints(rule.get("taints")));
        labels.put(CLASS_LABEL, name);
        if (!name.equals("default")) {
            taints.add(new Taint(CLASS_LABEL, name, Taint.NO_SCHEDULE));
        }
        Field sharing = rule.get("gpu", "gpuSharing");
        Map.of(
                        GPU_LABEL,
                        rule.get("gpu", "type").text(),
                        TPU_LABEL,
                        rule.get("tpu", "type").text(),
                        GKE + "gke-tpu-topology",
                        rule.get("tpu", "topology").text(),
                        GKE + "gke-gpu-sharing-strategy",
                        sharing.get("sharingStrategy")
                                .text()
                                .toLowerCase(Locale.ROOT)
                                .replace('_', '-'),
                        GKE + "gke-spot",
                        rule.get("spot").flag() ? "true" : "")
                .forEach((key, value) -> {
                    if (!value.isEmpty()) {
                        labels.put(key, value);
                    }
                });
        Map<String, Long> amounts = new HashMap<>();
        if (rule.get("gpu").isPresent()) {
            amounts.put("nvidia.com/gpu", sharing.isPresent() ? Quantity.AMPLE : count(rule.get("gpu")));
        }
        if (rule.get("tpu").isPresent()) {
            amounts.put("google.com/tpu", count(rule.get("tpu")));
        }
        Field zones = rule.get("location")
                .or(rule.isPresent() ? object.get("spec", "priorityDefaults", "location") : rule)
                .get("zones");
        return new Priority(
                labels,
                taints,
                zones.texts(),
                amounts,
                rule.get("machineType").or(rule.get("machineFamily")).text(),
                rule.get("nodepools").texts());
    }

    private static long count(Field accelerator) {
        return Quantity.parse(accelerator.get("count").text()).stream()
                .filter(count -> count > 0)
                .findFirst()
                .orElse(Quantity.AMPLE);
    }

    @Override
    public List<Candidate> candidates(Evidence evidence) {
        Vocabulary vocabulary = evidence.vocabulary();
        // Pools that have nodes speak for themselves.
        Set<String> livePools = evidence.live().pools().keySet();
        List<Candidate> candidates = new ArrayList<>();
        for (ComputeClass owner : evidence.objects(KIND)) {
            for (Priority priority : owner.priorities()) {
                boolean cpuOnly =
                        priority.amounts().isEmpty() && vocabulary.catalog().isCpuOnly(priority.machine());
                if (!cpuOnly && (priority.pools().isEmpty() || !livePools.containsAll(priority.pools()))) {
                    Labels.inEachZone(priority.labels(), priority.zones())
                            .forEach(labels -> candidates.add(candidate(owner.name(), priority, labels, vocabulary)));
                }
            }
        }
        return candidates;
    }

    private static Candidate candidate(
            String name, Priority priority, Map<String, String> labels, Vocabulary vocabulary) {
        boolean named = !priority.amounts().isEmpty();
        Set<String> provisioned = labels.containsKey(GPU_LABEL) || labels.containsKey(TPU_LABEL)
                ? Set.of(POOL_LABEL)
                : Set.of(POOL_LABEL, GPU_LABEL, TPU_LABEL);
        List<Requirement> choices =
                priority.pools().isEmpty() ? List.of() : List.of(Requirement.in(POOL_LABEL, priority.pools()));
        return new Candidate(
                SOURCE,
                name,
                Labels.planned(labels, choices, Labels.Gaps.KNOWN_POOL, provisioned, vocabulary),
                priority.taints(),
                false,
                named ? AcceleratorHints.promised(priority.amounts(), vocabulary) : Capacity.UNKNOWN,
                named ? "" : "ComputeClass " + name + " allows machines whose accelerators it does not name");
    }
}
