package io.gpuusher.cluster.source;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.MachineType;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.TaintDefinitions;
import io.gpuusher.cluster.pool.Capacities;
import io.gpuusher.config.ApiTypes;
import io.gpuusher.config.Config;
import io.gpuusher.input.Field;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.ScaleUp;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.inventory.candidate.OptInLabel;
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
import java.util.function.Function;
import java.util.stream.Stream;

/** GKE's ComputeClasses: the machines that each priority allows, for the pods of that class. */
final class ComputeClasses implements CandidateSource {
    private static final Source SOURCE = new Source(Source.Strength.PROVISIONER, "compute-class");

    private static final String PLATFORM = "gke";

    /** The class of this name is every pod's default. */
    private static final String DEFAULT = "default";

    private static final String GKE = "cloud.google.com/";

    private static final String POOL_LABEL = GKE + "gke-nodepool";
    private static final String GPU_LABEL = GKE + "gke-accelerator";
    private static final String TPU_LABEL = GKE + "gke-tpu-accelerator";

    /**
     * @param amounts empty if it names no accelerator; 0 where it gives no count
     * @param shared whether each GPU is offered several times
     * @param pools the existing pools that it is confined to, if any
     */
    record Priority(
            Map<String, String> labels,
            List<Taint> taints,
            List<String> zones,
            Map<String, Long> amounts,
            boolean shared,
            String machine,
            List<String> pools) {}

    record ComputeClass(String name, List<Priority> priorities, boolean createsPools, Optional<ScaleUp> scaleUp) {}

    static final WatchedKind<ComputeClass> KIND = WatchedKind.of(
            "cloud.google.com",
            "ComputeClass",
            "computeclasses",
            "spec status(priorityStatuses(conditions))",
            ComputeClasses::read);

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
        // A pod family runs on general-purpose machines.
        List<Priority> priorities = new ArrayList<>(spec.get("priorities").items().stream()
                .filter(rule -> !rule.get("podFamily").isPresent())
                .map(rule -> priority(rule, object))
                .toList());
        // Without a rule, or past the last one, GKE falls back on any machine.
        if (spec.get("priorities").items().isEmpty()
                || spec.get("whenUnsatisfiable").text().equals("ScaleUpAnyway")) {
            priorities.add(priority(spec.emptied(), object));
        }
        return Optional.of(new ComputeClass(
                WatchedKind.nameOf(object),
                priorities,
                spec.get("nodePoolAutoCreation", "enabled").flag()
                        || spec.get("autopilot", "enabled").flag(),
                scaleUp(object, priorities.size())));
    }

    /** A class can give nothing now only if every priority is suspended. Not every version of GKE reports on them. */
    private static Optional<ScaleUp> scaleUp(Field object, int priorities) {
        String name = WatchedKind.nameOf(object);
        List<Field> conditions = object.get("status", "priorityStatuses").map(status -> status.get("conditions"));
        Function<String, List<Field>> holding = type -> conditions.stream()
                .map(each -> ApiTypes.conditionAmong(each, type))
                .filter(condition -> condition.get("status").text().equals("True"))
                .toList();
        List<Field> suspended = holding.apply("ProvisioningSuspended");
        if (!suspended.isEmpty() && suspended.size() >= priorities) {
            return Optional.of(ScaleUp.failing(
                    name,
                    "",
                    suspended.get(0).get("reason").text(),
                    suspended.get(0).get("lastTransitionTime").text()));
        }
        return conditions.isEmpty()
                ? Optional.empty()
                : Optional.of(ScaleUp.of(
                        name,
                        holding.apply("NodeProvisioningInProgress").isEmpty()
                                ? ScaleUp.Standing.POSSIBLE
                                : ScaleUp.Standing.IN_PROGRESS));
    }

    @Override
    public List<ScaleUp> scaleUps(Evidence evidence) {
        return evidence.objects(KIND).stream()
                .flatMap(owner -> owner.scaleUp.stream())
                .toList();
    }

    private static Priority priority(Field rule, Field object) {
        Field shared = object.get("spec", "nodePoolConfig");
        String name = WatchedKind.nameOf(object);
        Map<String, String> labels = new HashMap<>(shared.get("nodeLabels").textMap());
        labels.putAll(rule.get("nodeLabels").textMap());
        List<Taint> taints = new ArrayList<>(ApiTypes.taints(shared.get("taints")));
        taints.addAll(ApiTypes.taints(rule.get("taints")));
        labels.put(Vocabulary.COMPUTE_CLASS, name);
        if (!name.equals(DEFAULT)) {
            taints.add(new Taint(Vocabulary.COMPUTE_CLASS, name, Taint.NO_SCHEDULE));
        }
        Field sharing = rule.get("gpu", "gpuSharing");
        Map.of(
                        GPU_LABEL,
                        rule.get("gpu", "type").text(),
                        TPU_LABEL,
                        rule.get("tpu", "type").text(),
                        GKE + "gke-tpu-topology",
                        rule.get("tpu", "topology").text(),
                        GKE + "gke-accelerator-count",
                        rule.get("tpu", "count").text(),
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
            amounts.put("nvidia.com/gpu", count(rule.get("gpu")));
        }
        if (rule.get("tpu").isPresent()) {
            amounts.put("google.com/tpu", count(rule.get("tpu")));
        }
        // The defaults are for pools that the class makes.
        Field defaults = rule.isPresent() && !rule.get("nodepools").isPresent()
                ? object.get("spec", "priorityDefaults", "location")
                : rule.emptied();
        Field zones = rule.get("location").or(defaults).get("zones");
        return new Priority(
                labels,
                taints,
                zones.texts(),
                amounts,
                sharing.isPresent(),
                rule.get("machineType").or(rule.get("machineFamily")).text(),
                rule.get("nodepools").texts());
    }

    private static long count(Field accelerator) {
        return Quantity.parse(accelerator.get("count").text()).stream()
                .filter(count -> count > 0)
                .findFirst()
                .orElse(0);
    }

    @Override
    public TaintDefinitions taints(SourceObjects objects, Config config, Vocabulary vocabulary) {
        return TaintDefinitions.ofUnnamedPools(objects.of(KIND).stream()
                .flatMap(owner -> owner.priorities().stream())
                .flatMap(priority -> priority.taints().stream()));
    }

    @Override
    public List<Candidate> candidates(Evidence evidence) {
        Vocabulary vocabulary = evidence.vocabulary();
        List<Candidate> candidates = new ArrayList<>();
        for (ComputeClass owner : evidence.objects(KIND)) {
            for (Priority priority : owner.priorities()) {
                (priority.pools().isEmpty() ? made(owner, priority, evidence) : named(owner, priority, evidence))
                        .flatMap(node -> node.labels().inEachZone(priority.zones(), vocabulary).stream()
                                .map(node::with))
                        .map(node -> owner.name().equals(DEFAULT)
                                ? node
                                : node.behind(new OptInLabel.Exact(Vocabulary.COMPUTE_CLASS, owner.name())))
                        .forEach(candidates::add);
            }
        }
        return evidence.offerings().narrow(candidates);
    }

    /** Pools that we know speak for themselves. */
    private static Stream<Candidate> named(ComputeClass owner, Priority priority, Evidence evidence) {
        List<String> unseen = priority.pools().stream()
                .filter(pool -> evidence.pools().named(pool).isEmpty())
                .toList();
        return unseen.isEmpty()
                ? Stream.empty()
                : Stream.of(unknown(
                                owner,
                                priority,
                                evidence.vocabulary(),
                                "ComputeClass " + owner.name() + " names pool " + Text.name(unseen.get(0))
                                        + ", which has not been seen"))
                        .map(node -> node.with(node.labels()
                                .choosing(List.of(Requirement.in(POOL_LABEL, unseen)), evidence.vocabulary())));
    }

    private static Stream<Candidate> made(ComputeClass owner, Priority priority, Evidence evidence) {
        if (owner.createsPools()) {
            return ofMachines(owner, priority, evidence.vocabulary());
        }
        boolean hasPools = evidence.pools()
                        .everyTemplate()
                        .anyMatch(seen -> owner.name().equals(seen.labels().get(Vocabulary.COMPUTE_CLASS)))
                || evidence.config().pools().stream()
                        .anyMatch(pool -> owner.name().equals(pool.labels().get(Vocabulary.COMPUTE_CLASS)));
        return hasPools
                        || evidence.config().inventory() == Config.Completeness.COMPLETE
                        || owner.name().equals(DEFAULT)
                ? Stream.empty()
                : ofMachines(owner, priority, evidence.vocabulary())
                        .map(node -> node.doubting("ComputeClass " + owner.name()
                                + " makes no pools, and none that was made for it has been seen"));
    }

    private static Stream<Candidate> ofMachines(ComputeClass owner, Priority priority, Vocabulary vocabulary) {
        Catalog catalog = vocabulary.catalog();
        Catalog.Platform gke = catalog.platform(PLATFORM).orElseThrow();
        if (priority.amounts().isEmpty()
                && catalog.machines().cloud(gke.cloud()).orElseThrow().isCpuOnly(priority.machine())) {
            return Stream.empty();
        }
        List<MachineType> types = catalog.machines().typesOf(gke.cloud());
        String model =
                priority.labels().getOrDefault(GPU_LABEL, priority.labels().getOrDefault(TPU_LABEL, ""));
        // A model that no machine comes with is attached to an N1, if it is one of the older ones that the catalog
        // knows.
        boolean attached = catalog.machines().models().stream()
                        .anyMatch(known -> known.gke().equals(model) && !model.isEmpty())
                && types.stream().noneMatch(type -> gke.labels(type).containsValue(model));
        List<Candidate> listed = types.stream()
                .filter(type -> attached == type.model().isEmpty()
                        && !(priority.machine().isEmpty() && priority.amounts().isEmpty())
                        && fits(type, priority, gke.labels(type), attached ? "" : model))
                .map(type -> candidate(
                                owner,
                                priority,
                                gke.labels(type),
                                counted(Capacities.of(type, vocabulary), priority, attached),
                                vocabulary)
                        .doubting(tooManyCores(type, priority, catalog)))
                .toList();
        if (!listed.isEmpty()) {
            return listed.stream();
        }
        return Stream.of(
                priority.amounts().isEmpty()
                        ? unknown(
                                owner,
                                priority,
                                vocabulary,
                                "ComputeClass " + owner.name() + " allows machines whose accelerators it does not name")
                        : candidate(
                                owner,
                                priority,
                                Map.of(),
                                counted(Capacities.uncounted(priority.amounts().keySet(), vocabulary), priority, true),
                                vocabulary));
    }

    /** Why this machine may not take the priority's GPUs; empty if it can. A custom machine of another size might. */
    private static String tooManyCores(MachineType type, Priority priority, Catalog catalog) {
        long count = priority.amounts().getOrDefault("nvidia.com/gpu", 0L) / Quantity.ONE;
        String model = priority.labels().getOrDefault(GPU_LABEL, "");
        return catalog.machines()
                .modelLabelled(model)
                .map(gpu -> gpu.gkeCores().get(count))
                .filter(cores -> type.size().cpu() > cores)
                .map(cores -> "a machine with " + count + " " + model + " may have at most " + cores + " cores")
                .orElse("");
    }

    private static boolean fits(MachineType type, Priority priority, Map<String, String> labels, String model) {
        return (priority.machine().isEmpty()
                        || type.name().equals(priority.machine())
                        || type.name().startsWith(priority.machine() + "-"))
                && (model.isEmpty() || labels.containsValue(model))
                && priority.amounts().entrySet().stream()
                        .allMatch(wanted -> type.model().isEmpty()
                                || (wanted.getValue() == 0
                                        ? type.surely().containsKey(wanted.getKey())
                                        : wanted.getValue().equals(type.surely().get(wanted.getKey()))));
    }

    /** @param stated whether the count is the priority's to give, not the machine's */
    private static Capacity counted(Capacity machine, Priority priority, boolean stated) {
        Capacity capacity = machine;
        for (Map.Entry<String, Long> wanted : priority.amounts().entrySet()) {
            String name = wanted.getKey();
            if (stated) {
                capacity = wanted.getValue() > 0
                        ? capacity.having(Map.of(name, wanted.getValue()))
                        : capacity.having(Map.of(name, Quantity.ONE)).perhaps(Map.of(name, 8 * Quantity.ONE));
            }
            if (priority.shared()) {
                capacity = capacity.perhaps(Map.of(name, Quantity.AMPLE));
            }
        }
        return capacity;
    }

    private static Candidate candidate(
            ComputeClass owner,
            Priority priority,
            Map<String, String> ofMachine,
            Capacity capacity,
            Vocabulary vocabulary) {
        Labels labels = Labels.planned(ofMachine, Labels.Gaps.KNOWN_POOL, vocabulary)
                .on(PLATFORM)
                .with(Map.of("kubernetes.io/os", "linux"), vocabulary)
                .with(priority.labels(), vocabulary);
        boolean modelled =
                labels.fixed().containsKey(GPU_LABEL) || labels.fixed().containsKey(TPU_LABEL);
        return new Candidate(
                SOURCE,
                owner.name(),
                labels.opening(modelled ? Set.of(POOL_LABEL) : Set.of(POOL_LABEL, GPU_LABEL, TPU_LABEL)),
                priority.taints(),
                false,
                capacity,
                "");
    }

    private static Candidate unknown(ComputeClass owner, Priority priority, Vocabulary vocabulary, String doubt) {
        return candidate(owner, priority, Map.of(), Capacities.unknown(PLATFORM, vocabulary), vocabulary)
                .doubting(doubt);
    }
}
