package io.gpuusher.cluster.source;

import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Taint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Karpenter's NodePools, on AWS, Azure and EKS Auto Mode. */
public final class Karpenter implements CandidateSource {
    static final Source SOURCE = new Source(Source.Strength.PROVISIONER, "karpenter");

    /** Before v1, a reference to a node class need not give its group. */
    private static final Map<String, String> PROVIDERS =
            Map.of("EC2NodeClass", "karpenter.k8s.aws", "AKSNodeClass", "karpenter.azure.com");

    public record NodePool(
            String name,
            String provider,
            Map<String, String> labels,
            List<Requirement> requirements,
            List<Taint> taints,
            List<Taint> startupTaints,
            Set<String> barred) {}

    public static final WatchedKind<NodePool> KIND =
            WatchedKind.of("karpenter.sh", "NodePool", "nodepools", "spec(template limits replicas)", Karpenter::read);

    private static Optional<NodePool> read(Field pool) {
        Field spec = pool.get("spec", "template", "spec");
        Set<String> barred = ApiTypes.amounts(pool.get("spec", "limits")).entrySet().stream()
                .filter(limit -> limit.getValue() == 0)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        if (pool.get("spec", "replicas").number(1) == 0) {
            barred.add("nodes");
        }
        String provider = spec.get("nodeClassRef", "group")
                .text(PROVIDERS.getOrDefault(spec.get("nodeClassRef", "kind").text(), ""));
        return Optional.of(new NodePool(
                WatchedKind.nameOf(pool),
                provider,
                pool.get("spec", "template", "metadata", "labels").textMap(),
                spec.get("requirements").map(ApiTypes::requirement),
                ApiTypes.taints(spec.get("taints")),
                ApiTypes.taints(spec.get("startupTaints")),
                barred));
    }

    @Override
    public Source source() {
        return SOURCE;
    }

    @Override
    public List<? extends WatchedKind<?>> inputs() {
        return List.of(KIND);
    }

    @Override
    public List<Candidate> candidates(Evidence evidence) {
        return evidence.objects(KIND).stream()
                .flatMap(pool -> new KarpenterCandidates(pool, evidence.vocabulary()).candidates())
                .toList();
    }
}
