package io.gpuusher.inventory.quota;

import io.gpuusher.input.Text;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Taint;
import io.gpuusher.model.Term;
import io.gpuusher.model.Toleration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A ClusterQueue of Kueue's.
 *
 * @param namespaces what it requires of a namespace's labels; absent if it selects none
 * @param inactive why it admits nothing; empty if it is active
 */
public record ClusterQueue(
        String name, Optional<List<Requirement>> namespaces, List<ResourceGroup> groups, String inactive) {
    /** Resources that a pod set must all get from one flavor. */
    public record ResourceGroup(List<String> covered, List<Offer> offers) {}

    /** The ceilings are the most of each resource that the queue can have, with all that it may borrow. */
    public record Offer(Flavor flavor, Map<String, Long> ceilings) {}

    /**
     * A ResourceFlavor.
     *
     * @param topologyAware whether Kueue places its pods on nodes itself, and so heeds the nodes' own taints
     */
    public record Flavor(
            String name,
            Map<String, String> nodeLabels,
            List<Taint> taints,
            List<Toleration> tolerations,
            boolean topologyAware) {
        /** Whether Kueue may pick it for this pod. */
        public boolean suits(Pod pod) {
            return isSelectedBy(pod)
                    && taints.stream()
                            .filter(Taint::blocks)
                            .allMatch(taint -> pod.tolerates(taint) || taint.isToleratedBy(tolerations));
        }

        /** The same, whatever its taints. Kueue compares only the labels that the flavor has. */
        public boolean isSelectedBy(Pod pod) {
            Predicate<Requirement> met = each -> !nodeLabels.containsKey(each.key()) || each.isMetBy(nodeLabels);
            List<Term> terms = pod.scheduling().affinity();
            return (topologyAware || !pod.hasAny(Pod.TOPOLOGY_ANNOTATIONS))
                    && pod.scheduling().nodeSelector().entrySet().stream()
                            .map(label -> Requirement.in(label.getKey(), label.getValue()))
                            .allMatch(met)
                    && (terms.isEmpty()
                            || terms.stream()
                                    .anyMatch(
                                            term -> term.requirements().stream().allMatch(met)));
        }

        /** What Kueue writes into the pods that it admits to this flavor. */
        public List<PodEdit> edits() {
            return Stream.<PodEdit>concat(
                            nodeLabels.entrySet().stream()
                                    .map(label -> new PodEdit.SetSelector(label.getKey(), label.getValue())),
                            tolerations.stream().map(PodEdit.AddToleration::new))
                    .toList();
        }

        public String describe() {
            List<String> marks = Stream.concat(
                            nodeLabels.entrySet().stream().map(Object::toString),
                            taints.stream().map(taint -> "taint " + taint))
                    .toList();
            return Text.name(name) + (marks.isEmpty() ? "" : " (" + Text.names(marks, 3) + ")");
        }
    }
}
