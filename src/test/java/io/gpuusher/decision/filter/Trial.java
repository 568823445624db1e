package io.gpuusher.decision.filter;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.admission.json.PodTemplates;
import io.gpuusher.admission.json.Review;
import io.gpuusher.decision.context.DecisionContext;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.input.Field;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.model.Pod;
import io.gpuusher.policy.NamespaceRules;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.Yaml;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** One pod at one filter, on a small cluster whose nodes differ in every way that a filter looks at. */
record Trial(Filter filter, Funnel funnel) {
    private static final Snapshot CLUSTER = Snapshots.of(
            Yaml.parse("""
    - {apiVersion: v1, kind: Node, status: {allocatable: {cpu: 4, nvidia.com/gpu: 1}},
       metadata: {name: small, labels: {gpu-usher/pool: a, gpu-usher/accelerator: t4, topology.kubernetes.io/zone: z1}}}
    - {apiVersion: v1, kind: Node, status: {allocatable: {cpu: 96, nvidia.com/gpu: 8}}, spec: {taints: [{key: team, effect: NoSchedule}]},
       metadata: {name: reserved, labels: {gpu-usher/pool: b, gpu-usher/accelerator: h100, topology.kubernetes.io/zone: z2}}}
    - {apiVersion: v1, kind: Node, status: {allocatable: {cpu: 8, nvidia.com/gpu: 4}},
       metadata: {name: shared, labels: {gpu-usher/pool: c, gpu-usher/accelerator: l4, topology.kubernetes.io/zone: z1,
                                         cloud.google.com/gke-gpu-sharing-strategy: time-sharing}}}
    - {apiVersion: v1, kind: Node, metadata: {name: cpu, labels: {topology.kubernetes.io/zone: z3}}, status: {allocatable: {cpu: 64}}}
    - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: in-z3}, spec: {volumeName: disk}}
    - {apiVersion: v1, kind: PersistentVolume, metadata: {name: disk}, spec: {nodeAffinity: {required: {nodeSelectorTerms: [
        {matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [z3]}]}]}}}}
    """).valueStream().toList(), "policy: {limits: [{namespaces: [intern], models: [t4]}]}");

    static Trial of(Class<? extends Filter> type, String limits, String spec) {
        return in("default", type, limits, spec);
    }

    static Trial in(String namespace, Class<? extends Filter> type, String limits, String spec) {
        return on(CLUSTER, namespace, type::isInstance, limits, spec);
    }

    static Trial on(Snapshot cluster, String namespace, Predicate<Filter> chosen, String limits, String spec) {
        Pod pod = PodTemplates.of(Review.creating(Field.root(Yaml.pod(limits, spec)), namespace))
                .get(0)
                .pod();
        return new Trial(
                Funnel.FILTERS.stream().filter(chosen).findFirst().orElseThrow(),
                Feasibility.of(
                                pod,
                                new DecisionContext(
                                        cluster.inventory(), cluster.config(), new NamespaceRules(cluster)::allowed))
                        .funnel()
                        .orElseThrow());
    }

    /** The nodes that this filter alone keeps. */
    List<String> kept() {
        PodConstraints pod = funnel.constraints();
        return filter.keep(pod, pod.terms().get(0), filter.keep(pod, pod.candidates()))
                .positions()
                .mapToObj(at -> pod.index().candidate(at).name())
                .sorted()
                .toList();
    }

    String explained() {
        Funnel.Stage fault = funnel.faults().get(0);
        assertThat(fault.filter()).isSameAs(filter);
        Explanation.Fault finding = filter.explain(funnel, fault.entered());
        return finding.code().prefix() + finding.text() + " " + finding.instead();
    }

    List<String> relaxed() {
        return Relaxation.proposals(funnel, Set.of(filter)).stream()
                .flatMap(List::stream)
                .map(edit -> edit.describe(funnel.constraints().pod()))
                .toList();
    }
}
