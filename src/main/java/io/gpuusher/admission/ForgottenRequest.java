package io.gpuusher.admission;

import io.gpuusher.catalog.Dimension;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Term;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** {@code NO_ACCELERATOR_REQUESTED}: a pod says which accelerator it wants, and asks for none. */
final class ForgottenRequest {
    private ForgottenRequest() {}

    /** Takes all of an object's templates, since a launcher may well sit beside its workers. */
    static Optional<Finding> among(List<Evaluation> templates) {
        for (Evaluation template : templates) {
            if (mayGetOne(template)) {
                return Optional.empty();
            }
        }
        return templates.stream()
                .flatMap(template ->
                        sign(template.pod(), template.context().inventory().vocabulary())
                                .map(sign -> Finding.of(
                                                Code.NO_ACCELERATOR_REQUESTED,
                                                "This pod names an accelerator (by " + sign
                                                        + "), but asks for none, so it will run without one.",
                                                "Add one under resources.limits, such as nvidia.com/gpu: 1.")
                                        .in(template.pod()))
                                .stream())
                .findFirst();
    }

    /** A RuntimeClass may show a pod the node's GPUs, and a DaemonSet's pods are there for the node. */
    private static boolean mayGetOne(Evaluation template) {
        Pod pod = template.pod();
        return template.mayUseAccelerator()
                || !template.demand().typos().isEmpty()
                || pod.placer() == Pod.Placer.DAEMON_SET
                || !pod.scheduling().runtimeClass().isEmpty()
                || pod.hasAny(Pod.SHARE_ANNOTATIONS)
                || pod.containers().stream()
                        .flatMap(container -> container.names().stream())
                        .anyMatch(template.context().inventory().vocabulary().catalog()::isShareOfACard);
    }

    private static Optional<String> sign(Pod pod, Vocabulary vocabulary) {
        Predicate<String> isModel = key -> vocabulary.dimension(key) == Dimension.MODEL;
        List<Term> terms = pod.scheduling().affinity();
        boolean byAffinity = !terms.isEmpty()
                && terms.stream()
                        .allMatch(term ->
                                term.requirements().stream().anyMatch(each -> each.isIn() && isModel.test(each.key())));
        return Stream.of(Pod.ACCELERATOR, Pod.MIN_MEMORY)
                .filter(key -> !pod.annotations().getOrDefault(key, "").isBlank())
                .map(key -> "annotation " + key)
                .findFirst()
                .or(() -> pod.scheduling().nodeSelector().keySet().stream()
                        .filter(isModel)
                        .map(key -> pod.path() + ".nodeSelector")
                        .findFirst())
                .or(() -> Optional.of(pod.path() + ".affinity.nodeAffinity").filter(unused -> byAffinity));
    }
}
