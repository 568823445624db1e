package io.gpuusher.cluster.source;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.MachineType;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.TaintDefinitions;
import io.gpuusher.cluster.pool.Capacities;
import io.gpuusher.config.ApiTypes;
import io.gpuusher.config.Config;
import io.gpuusher.input.Field;
import io.gpuusher.inventory.Growth;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Taint;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cluster API's and OpenShift's groups of machines, as the annotations for the autoscaler describe them. */
final class MachineSets implements CandidateSource {
    private static final Source SOURCE = new Source(Source.Strength.PROVISIONER, "machine-set");

    private static final String CAPACITY = "capacity.cluster-autoscaler.kubernetes.io/";
    private static final String OPENSHIFT = "machine.openshift.io";
    private static final String CLUSTER_API = "cluster.x-k8s.io";
    private static final String FIELDS =
            "metadata(annotations ownerReferences(kind)) status(readyReplicas) spec(replicas failureDomains template(spec(failureDomain taints metadata(labels) "
                    + "providerSpec(value(zone placement instanceType machineType vmSize)))))";

    /**
     * @param gpus in thousandths; negative if not stated
     * @param draDriver the driver that publishes its GPUs; empty if a device plugin does
     * @param hasNodes whether live nodes show what it is
     * @param grows whether the autoscaler, or its own replicas, will give it nodes
     * @param fromZero whether Cluster API's autoscaler has only its annotations to go by
     * @param maxNodes in thousandths, if the autoscaler may grow it
     */
    record MachineSet(
            String name,
            Map<String, String> labels,
            List<Taint> taints,
            List<String> zones,
            Map<String, Long> sizes,
            String gpuName,
            long gpus,
            String draDriver,
            String machine,
            boolean hasNodes,
            boolean grows,
            boolean fromZero,
            OptionalLong maxNodes) {}

    static final List<WatchedKind<MachineSet>> KINDS = List.of(
            kind(CLUSTER_API, "MachineDeployment"),
            kind(CLUSTER_API, "MachineSet"),
            kind(CLUSTER_API, "MachinePool"),
            kind(OPENSHIFT, "MachineSet"));

    @Override
    public Source source() {
        return SOURCE;
    }

    @Override
    public List<? extends WatchedKind<?>> inputs() {
        return KINDS;
    }

    private static WatchedKind<MachineSet> kind(String group, String name) {
        return WatchedKind.of(group, name, name.toLowerCase(Locale.ROOT) + "s", FIELDS, set -> read(set, group));
    }

    private static Optional<MachineSet> read(Field set, String group) {
        Field notes = set.get("metadata", "annotations");
        boolean owned = set.get("metadata", "ownerReferences").items().stream()
                .anyMatch(owner -> owner.get("kind").text().equals("MachineDeployment"));
        String stated =
                notes.get(group + "/cluster-api-autoscaler-node-group-max-size").text();
        // The autoscaler leaves a set alone whose maximum is 0.
        String maxSize = stated.equals("0") ? "" : stated;
        boolean replicas = set.get("spec", "replicas").number(0) > 0;
        if (owned || (stated.equals("0") && !replicas)) {
            return Optional.empty();
        }
        Field spec = set.get("spec", "template", "spec");
        Field cloud = spec.get("providerSpec", "value");
        Map<String, String> labels =
                new HashMap<>(spec.get("metadata", "labels").textMap());
        entries(notes.get(CAPACITY + "labels"))
                .map(label -> label.split("=", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> labels.put(pair[0], pair[1]));
        // A taint that is set only once is there for someone to remove.
        List<String> once = spec.get("taints").items().stream()
                .filter(taint -> taint.get("propagation").text().equals("OnInitialization"))
                .map(taint -> taint.get("key").text())
                .toList();
        List<Taint> taints = Stream.concat(
                        ApiTypes.taints(spec.get("taints")).stream().filter(taint -> !once.contains(taint.key())),
                        entries(notes.get(CAPACITY + "taints")).flatMap(taint -> Taint.parse(taint).stream()))
                .distinct()
                .toList();
        Map<String, Long> sizes = new HashMap<>();
        Quantity.parse(notes.get(CAPACITY + "cpu")
                        .or(notes.get(OPENSHIFT + "/vCPU"))
                        .text())
                .ifPresent(cpu -> sizes.put("cpu", cpu));
        Quantity.parse(notes.get(CAPACITY + "memory")
                        .text(notes.get(OPENSHIFT + "/memoryMb").text() + "Mi"))
                .ifPresent(memory -> sizes.put("memory", memory));
        String zone = spec.get("failureDomain")
                .or(cloud.get("placement", "availabilityZone"))
                .or(cloud.get("zone"))
                .text();
        return Optional.of(new MachineSet(
                WatchedKind.nameOf(set),
                labels,
                taints,
                zone.isEmpty() ? set.get("spec", "failureDomains").texts() : List.of(zone),
                sizes,
                notes.get(CAPACITY + "gpu-type").text(),
                Quantity.parse(notes.get(CAPACITY + "gpu-count")
                                .or(notes.get(OPENSHIFT + "/GPU"))
                                .text())
                        .orElse(-1),
                notes.get(CAPACITY + "dra-driver").text(),
                cloud.get("instanceType")
                        .or(cloud.get("machineType"))
                        .or(cloud.get("vmSize"))
                        .text(),
                set.get("status", "readyReplicas").number(0) > 0,
                !maxSize.isEmpty() || replicas,
                group.equals(CLUSTER_API) && set.get("spec", "replicas").number(1) == 0,
                Quantity.parse(maxSize)));
    }

    private static Stream<String> entries(Field list) {
        return Pattern.compile(",").splitAsStream(list.text()).map(String::strip);
    }

    @Override
    public TaintDefinitions taints(SourceObjects objects, Config config, Vocabulary vocabulary) {
        return TaintDefinitions.ofUnnamedPools(
                KINDS.stream().flatMap(kind -> objects.of(kind).stream()).flatMap(set -> set.taints().stream()));
    }

    @Override
    public boolean makesPools() {
        return true;
    }

    @Override
    public List<Candidate> candidates(Evidence evidence) {
        Vocabulary vocabulary = evidence.vocabulary();
        return evidence.offerings()
                .narrow(all(evidence).stream()
                        .filter(set -> set.gpus() > 0
                                || (set.gpus() < 0
                                        && !set.hasNodes()
                                        && !vocabulary.catalog().machines().isCpuOnly(set.machine())))
                        .flatMap(set -> {
                            Candidate node = candidate(set, vocabulary);
                            return node.labels().inEachZone(zones(set, vocabulary), vocabulary).stream()
                                    .map(labels -> set.fromZero()
                                                    && vocabulary
                                                            .zone(set.labels())
                                                            .isEmpty()
                                            ? labels.unforeseen(Vocabulary.ZONE)
                                            : labels)
                                    .map(node::with);
                        })
                        .toList());
    }

    /** Sets in several namespaces may share a name. */
    @Override
    public Map<String, Map<String, Long>> limits(Evidence evidence) {
        Map<String, Long> most = all(evidence).stream()
                .collect(Collectors.toMap(
                        MachineSet::name, set -> set.maxNodes().orElse(Quantity.AMPLE), Quantity::add));
        return most.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, set -> Map.of(Growth.NODES, set.getValue())));
    }

    @Override
    public boolean growsUntraced(Evidence evidence) {
        return all(evidence).stream()
                .anyMatch(set ->
                        set.gpus() < 0 && set.hasNodes() && set.maxNodes().isPresent());
    }

    /** A failure domain need not be spelt like the zone label: on Azure it is a digit. Such a zone is left unknown. */
    private static List<String> zones(MachineSet set, Vocabulary vocabulary) {
        return vocabulary.zone(set.labels()).isEmpty()
                ? set.zones().stream()
                        .map(zone -> vocabulary
                                .catalog()
                                .zoneIn(zone)
                                .filter(zone::equals)
                                .orElse(""))
                        .toList()
                : List.of();
    }

    private static Candidate candidate(MachineSet set, Vocabulary vocabulary) {
        Optional<MachineType> machine = vocabulary.catalog().machines().type(set.machine());
        Labels labels = Labels.planned(
                        machine.map(MachineType::labels).orElse(Map.of()), Labels.Gaps.KNOWN_POOL, vocabulary)
                .with(set.labels(), vocabulary);
        Optional<Capacity> capacity = capacity(set, machine, vocabulary);
        String doubt = capacity.isEmpty() ? "does not say whether it has accelerators" : whyItMayNotGrow(set);
        // A bootstrap configuration can add taints that no annotation repeats.
        return new Candidate(
                SOURCE,
                set.name(),
                labels,
                set.taints(),
                capacity.isPresent() && !set.taints().isEmpty(),
                capacity.orElseGet(() -> Capacities.unknown("", vocabulary)),
                doubt.isEmpty() ? "" : "machine set " + set.name() + " " + doubt);
    }

    private static String whyItMayNotGrow(MachineSet set) {
        if (!set.grows()) {
            return "is at zero, and has no annotation that lets the autoscaler grow it";
        }
        return set.fromZero()
                        && set.gpus() > 0
                        && set.gpuName().isEmpty()
                        && set.draDriver().isEmpty()
                ? "is at zero, and the autoscaler reads its gpu-count only beside a gpu-type"
                : "";
    }

    private static Optional<Capacity> capacity(MachineSet set, Optional<MachineType> machine, Vocabulary vocabulary) {
        Optional<Capacity> listed =
                machine.filter(type -> !type.model().isEmpty()).map(type -> Capacities.of(type, vocabulary));
        if (set.gpus() < 0) {
            return listed;
        }
        if (!set.draDriver().isEmpty()) {
            // Whether the vendor's name works too depends on a DeviceClass that maps it.
            Map<String, Long> perhaps = vocabulary.catalog().vendors().stream()
                    .filter(vendor -> vendor.deviceClasses().containsValue(set.draDriver()))
                    .collect(Collectors.toMap(Catalog.Vendor::base, vendor -> set.gpus()));
            return Optional.of(Capacities.promised(set.sizes(), vocabulary).perhaps(perhaps));
        }
        if (listed.isPresent()
                && set.gpuName().isEmpty()
                && listed.get().amounts().containsValue(set.gpus())) {
            return listed;
        }
        Map<String, Long> amounts = new HashMap<>(set.sizes());
        amounts.put(set.gpuName().isEmpty() ? "nvidia.com/gpu" : set.gpuName(), set.gpus());
        return Optional.of(Capacities.promised(amounts, vocabulary));
    }

    static List<MachineSet> all(Evidence evidence) {
        return KINDS.stream().flatMap(kind -> evidence.objects(kind).stream()).toList();
    }
}
