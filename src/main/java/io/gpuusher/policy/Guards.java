package io.gpuusher.policy;

import io.gpuusher.catalog.TaintClass;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.Tainted;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Taint;
import io.gpuusher.model.Toleration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The two ways to use a GPU node without being counted. */
public final class Guards {
    public static final String VISIBLE_DEVICES = "NVIDIA_VISIBLE_DEVICES";

    private Guards() {}

    /** For some of a pod's tolerations, which it earns by asking for an accelerator. */
public static Optional<Finding> tolerations(Evaluation evaluation, List<Toleration> tolerations, NamespaceRules rules) {
if (earnsTolerations(evaluation)) { return Optional.empty(); }
Pod pod = evaluation.submitted();
CandidateIndex index = rules.inventory().index();
        return tolerations.stream()
                .filter(toleration -> opensAcceleratorNodes(toleration, index))
                .findFirst()
                .map(toleration -> {
                    boolean zero = pod.containers().stream()
                            .anyMatch(container -> container.names().contains(toleration.key()));
                    String what = toleration.key().isEmpty() ? "every taint" : Text.name(toleration.key());
                    return Finding.of(
                            Code.UNEARNED_TOLERATION,
                            "This pod asks for no accelerator, but tolerates " + what + " (from " + pod.path()
                                    + ".tolerations), so it could take up a GPU node.",
                            zero
                                    ? "Remove the request for 0 of " + what
                                            + ", for which Kubernetes adds this toleration."
                                    : "Remove that toleration. A driver or an agent belongs in a namespace under policy.guards.exemptNamespaces.");
                });
    }

    /** Also those that the cluster has no node with yet. */
    private static boolean opensAcceleratorNodes(Toleration toleration, CandidateIndex index) {
        Vocabulary vocabulary = index.vocabulary();
        Taint likely = new Taint(
                toleration.key().isEmpty()
                        ? vocabulary.catalog().vendors().get(0).base()
                        : toleration.key(),
                toleration.value(),
                Taint.NO_SCHEDULE);
        return Stream.concat(Stream.of(likely), index.taints().stream().map(Tainted::taint))
                .anyMatch(taint -> taint.blocks()
                        && toleration.tolerates(taint)
                        && vocabulary.classify(taint) == TaintClass.ACCELERATOR);
    }

    /** For the places where the variable is set to something that shows devices. Its value is never repeated. */
    public static Optional<Finding> visibleDevices(List<String> places) {
        return places.isEmpty()
                ? Optional.empty()
                : Optional.of(Finding.of(
                        Code.DEVICE_BYPASS,
                        VISIBLE_DEVICES + " (from " + Text.list(places, 3)
                                + ") can show a container GPUs that the scheduler did not give it.",
                        "Remove the variable, and ask for GPUs under resources.limits."));
    }

/** A claim that we have not seen may be for an accelerator, and a misspelt name has a denial of its own. */
private static boolean earnsTolerations(Evaluation evaluation) {
ResourceDemand demand = evaluation.demand();
return !demand.accelerators().isEmpty() || !demand.typos().isEmpty() || !evaluation.context().inventory().claims().unseen(evaluation.pod()).isEmpty(); }
}
