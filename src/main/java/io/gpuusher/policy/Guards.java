package io.gpuusher.policy;

import io.gpuusher.catalog.TaintClass;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.inventory.index.Tainted;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Requirement;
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
    public static Optional<Finding> tolerations(
            Evaluation evaluation, List<Toleration> tolerations, NamespaceRules rules) {
        if (earnsTolerations(evaluation)) {
            return Optional.empty();
        }
        Pod pod = evaluation.submitted();
        CandidateIndex index = rules.inventory().index();
        List<Taint> reserved = tolerations.isEmpty() ? List.of() : reservedTaints(pod, rules);
        return tolerations.stream()
                .filter(toleration -> opensAcceleratorNodes(toleration, index)
                        || reserved.stream().anyMatch(toleration::tolerates))
                .findFirst()
                .map(toleration -> {
                    boolean unseenClaim =
                            !rules.inventory().claims().unseen(pod).isEmpty();
                    boolean zero = pod.containers().stream()
                            .anyMatch(container -> container.names().contains(toleration.key()));
                    String what = toleration.key().isEmpty() ? "every taint" : Text.name(toleration.key());
                    return Finding.of(
                            Code.UNEARNED_TOLERATION,
                            "This pod asks for no accelerator, but tolerates " + what + " (from " + pod.path()
                                    + ".tolerations), so it could take up a GPU node.",
                            unseenClaim
                                    ? "If its claim is for an accelerator, create the claim or its template before the pod."
                                    : zero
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

    /** A pod that names its node skips the scheduler, and so needs no toleration to get past a taint that only the scheduler heeds. */
    public static Optional<Finding> nodeName(Evaluation evaluation, CandidateIndex index) {
        Pod pod = evaluation.submitted();
        if (!pod.isBound() || earnsTolerations(evaluation)) {
            return Optional.empty();
        }
        CandidateSet node =
                index.label(Requirement.NODE_NAME).holders(pod.scheduling().nodeName());
        boolean kept =
                node.positions().anyMatch(at -> index.candidate(at).capacity().hasAccelerator(index.vocabulary()))
                        && index.taints().stream()
                                .anyMatch(each -> each.isOnAnyOf(node)
                                        && each.taint().blocks()
                                        && !each.standing().isFence()
                                        && !pod.tolerates(each.taint()));
        return !kept
                ? Optional.empty()
                : Optional.of(
                        Finding.of(
                                Code.UNEARNED_TOLERATION,
                                "This pod asks for no accelerator, but names node "
                                        + Text.name(pod.scheduling().nodeName()) + " (from " + pod.path()
                                        + ".nodeName), which is kept for GPU pods.",
                                "Remove the name. A driver or an agent belongs in a namespace under policy.guards.exemptNamespaces."));
    }

    /** The own taints of the pools that are reserved for others, unless they have another use and would not let this pod in there. */
    private static List<Taint> reservedTaints(Pod pod, NamespaceRules rules) {
        CandidateIndex index = rules.inventory().index();
        CandidateSet reserved = rules.reservedForOthers(pod.namespace());
        CandidateSet entered = reserved.without(Tainted.holders(index.taints().stream()
                .filter(each -> each.taint().blocks() && !pod.tolerates(each.taint()))
                .toList()));
        return index.taints().stream()
                .filter(each -> each.taintClass() == TaintClass.RESERVED
                        && each.taint().blocks()
                        && !each.standing().isFence()
                        && !index.vocabulary().catalog().isSpot(each.taint()))
                .filter(each -> each.holders().isWithin(reserved) || each.isOnAnyOf(entered))
                .map(Tainted::taint)
                .toList();
    }

    /** A misspelt name has a denial of its own. A workload may come before its claim, but a pod may not: that claim could then be for anything. */
    private static boolean earnsTolerations(Evaluation evaluation) {
        ResourceDemand demand = evaluation.demand();
        Vocabulary vocabulary = evaluation.context().inventory().vocabulary();
        return !demand.accelerators().isEmpty()
                || !demand.typos().isEmpty()
                || demand.possibleAccelerators().stream()
                        .anyMatch(name -> vocabulary.countsAsAccelerators(name)
                                && !demand.unknownResources().contains(name))
                || (evaluation.pod().isTemplate()
                        && !evaluation
                                .context()
                                .inventory()
                                .claims()
                                .unseen(evaluation.pod())
                                .isEmpty());
    }
}
