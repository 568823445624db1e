package io.gpuusher.usage;

import io.gpuusher.input.Field;
import io.gpuusher.input.Interner;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a pod demands of other pods, and they of it. The decision leaves all this out, since it changes as pods come and go. */
public record PodRelations(
        List<HostPort> ports, List<PodTerm> affinity, List<PodTerm> antiAffinity, List<SpreadRule> spread) {
    /** What is read of a pod spec. */
    public static final String FIELDS =
            "hostNetwork containers(ports) initContainers(ports restartPolicy) affinity(podAffinity podAntiAffinity) topologySpreadConstraints";

    /**
     * A port that a pod takes on its node.
     *
     * @param address empty for all of a node's
     */
    public record HostPort(String address, String protocol, long port) {
        public boolean conflictsWith(HostPort other) {
            return port == other.port
                    && protocol.equals(other.protocol)
                    && (address.isEmpty() || other.address.isEmpty() || address.equals(other.address));
        }
    }

    /**
     * A hard topology spread constraint.
     *
     * @param byAffinity whether only the nodes that the pod selects make domains
     * @param byTaints whether only those that it tolerates do
     */
    public record SpreadRule(PodTerm pods, long maxSkew, long minDomains, boolean byAffinity, boolean byTaints) {}

    public static PodRelations read(Field spec, String namespace, Map<String, String> labels) {
        Function<String, List<PodTerm>> terms =
                kind -> spec.get("affinity", kind, "requiredDuringSchedulingIgnoredDuringExecution")
                        .map(term -> PodTerm.read(term, namespace, labels));
        List<SpreadRule> spread = spec.get("topologySpreadConstraints").items().stream()
                .filter(rule -> rule.get("whenUnsatisfiable").text().equals("DoNotSchedule"))
                .map(rule -> new SpreadRule(
                        PodTerm.read(rule, namespace, labels),
                        rule.get("maxSkew").number(1),
                        rule.get("minDomains").number(1),
                        !rule.get("nodeAffinityPolicy").text().equals("Ignore"),
                        rule.get("nodeTaintsPolicy").text().equals("Honor")))
                .toList();
        return Interner.copy(
                new PodRelations(ports(spec), terms.apply("podAffinity"), terms.apply("podAntiAffinity"), spread));
    }

    /** On the host's network, every port is a host port. */
    private static List<HostPort> ports(Field spec) {
        String key = spec.get("hostNetwork").flag() ? "containerPort" : "hostPort";
        return Stream.concat(
                        spec.get("containers").items().stream(),
                        spec.get("initContainers").items().stream()
                                .filter(init -> init.get("restartPolicy").text().equals("Always")))
                .flatMap(container -> container.get("ports").items().stream())
                .map(port -> new HostPort(
                        port.get("hostIP").text().replace("0.0.0.0", ""),
                        port.get("protocol").text("TCP"),
                        port.get(key).number(0)))
                .filter(port -> port.port > 0)
                .toList();
    }
}
