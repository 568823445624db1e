package io.gpuusher.job.kueue;

import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.input.Text;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Judges a pod by the flavors that Kueue may pick for it. {@code WILL_STALL}: one of them would hold its quota and give it no node.
 *
 * @param picks those that suit the pod as Kueue sees it
 */
public record FlavorCheck(Evaluation own, List<FlavorFit> picks) {
    private static final Map<Code, String> REASONS = Map.of(
            Code.NOT_PERMITTED,
            "this namespace may not use its nodes",
            Code.TOO_LARGE,
            "its nodes are too small",
            Code.UNTOLERATED_TAINT,
            "its nodes have a taint that nothing tolerates");

    public static FlavorCheck of(Evaluation own, Pod asQueued, List<FlavorFit> fits) {
        return new FlavorCheck(
                own, fits.stream().filter(fit -> fit.flavor().suits(asQueued)).toList());
    }

    /** The findings under the best flavor, if that does more for the pod than it can do alone, as by a toleration. */
    public Optional<List<Finding>> withBestFlavor() {
        return working()
                .filter(unused -> own.remaining().answer() != Answer.YES)
                .map(FlavorFit::evaluation)
                .max(Comparator.comparing(each -> each.remaining().answer()))
                .map(Evaluation::findings);
    }

    /** Whether the pod has the labels of a flavor that works, as it has once Kueue has admitted it. */
    public boolean looksAdmitted() {
        return working()
                .map(fit -> fit.flavor().nodeLabels())
                .anyMatch(labels -> !labels.isEmpty()
                        && own.submitted()
                                .scheduling()
                                .nodeSelector()
                                .entrySet()
                                .containsAll(labels.entrySet()));
    }

    /** A pod that can run under no flavor, nor without one, has been told so already. */
    public Optional<Finding> stranding() {
        return picks.stream()
                .filter(fit -> !fit.works()
                        && (own.impossibility().isEmpty() || working().findAny().isPresent()))
                .findFirst()
                .map(fit -> Finding.of(
                        Code.WILL_STALL,
                        "Kueue may pick flavor " + fit.flavor().describe() + ", and " + reason(fit)
                                + ", so the pods would hold its quota and never start.",
                        remedy(fit)));
    }

    private Stream<FlavorFit> working() {
        return picks.stream().filter(FlavorFit::works);
    }

    private static String reason(FlavorFit fit) {
        return REASONS.getOrDefault(
                fit.evaluation().impossibility().map(Finding::code).orElse(Code.NOT_PERMITTED),
                "no node with its labels suits them");
    }

    private String remedy(FlavorFit stranding) {
        Map<String, String> avoided = stranding.flavor().nodeLabels();
        return working()
                .flatMap(fit -> fit.flavor().nodeLabels().entrySet().stream()
                        .filter(label ->
                                !label.getValue().equals(avoided.getOrDefault(label.getKey(), label.getValue())))
                        .map(label -> "Fix: "
                                + new PodEdit.SetSelector(label.getKey(), label.getValue()).describe(own.pod())
                                + ", for flavor " + Text.name(fit.flavor().name()) + "."))
                .findFirst()
                .or(() -> avoided.entrySet().stream()
                        .filter(label -> working()
                                .anyMatch(fit -> !label.getValue()
                                        .equals(fit.flavor().nodeLabels().get(label.getKey()))))
                        .findFirst()
                        .map(label -> "Fix: require the node affinity " + Text.name(label.getKey()) + " NotIn ["
                                + Text.name(label.getValue()) + "]."))
                .orElse("Use another queue, or ask an administrator.");
    }
}
