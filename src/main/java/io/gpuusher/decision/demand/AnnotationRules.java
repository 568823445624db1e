package io.gpuusher.decision.demand;

import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Severity;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Syntax;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What our annotations may say. One that is misread would send the pod to the wrong place, so it is refused. */
public final class AnnotationRules {
    private static final Pattern MODEL = Pattern.compile("[A-Za-z0-9][-A-Za-z0-9_. ]*");
    private static final Set<String> OPERATOR_WORDS = Set.of("not", "no", "except", "or", "and");
    private static final int SHOWN = 3;

    private AnnotationRules() {}

    public static List<Explanation.Fault> faults(Pod pod, Inventory inventory) {
        List<Explanation.Fault> faults = new ArrayList<>();
        for (String key : Pod.REQUEST_ANNOTATIONS) {
            String text = AnnotationResolver.text(pod, key, inventory);
            if (!text.isEmpty()) {
                String where = pod.annotations().containsKey(key) ? "" : " on namespace " + Text.name(pod.namespace());
                remedy(key, text, inventory.index())
                        .ifPresent(remedy -> faults.add(new Explanation.Fault(
                                Code.INVALID_ANNOTATION,
                                "Annotation " + key + where + " cannot be " + Text.quoted(text) + ".",
                                remedy)));
            }
        }
        return faults;
    }

    private static Optional<String> remedy(String key, String text, CandidateIndex index) {
        List<String> values = AnnotationResolver.values(text);
        if (key.equals(Pod.INJECT)) {
            return Optional.of("Write \"true\" or \"false\".")
                    .filter(remedy -> !text.strip().matches("(?i)true|false"));
        }
        if (key.equals(Pod.SPOT)) {
            return Optional.of("Write \"allow\" or \"require\"; an empty value switches a namespace's default off.")
                    .filter(remedy -> !text.matches("(?i)allow|require"));
        }
        if (key.equals(Pod.MIN_MEMORY)) {
            return Optional.of("Write the memory of one GPU in whole gigabytes, such as 40Gi.")
                    .filter(remedy -> AnnotationResolver.gib(text).isEmpty());
        }
        if (key.equals(Pod.ACCELERATOR)) {
            boolean readable = values.stream()
                    .allMatch(value -> MODEL.matcher(value).matches()
                            && Collections.disjoint(Syntax.words(value), OPERATOR_WORDS));
            return readable
                    ? Optional.empty()
                    : Optional.of(listing("models", index.models().keySet()));
        }
        if (!values.stream().allMatch(Syntax::isLabelValue)) {
            return Optional.of(
                    key.equals(Pod.ZONE) ? listing("zones", index.zones().keySet()) : listing("pools", List.of()));
        }
        return key.equals(Pod.POOL) ? ComputeClassRules.remedyForPools(values, index) : Optional.empty();
    }

    private static String listing(String what, Collection<String> known) {
        return "List the " + what + " that will do, with commas between them and no operators"
                + (known.isEmpty() ? "." : "; this cluster has " + Text.names(known, Wording.LISTED) + ".");
    }

    /** A key that looks like ours and is not. */
    public static List<Finding> unknownKeys(Pod pod) {
        if (pod.annotations().isEmpty()) {
            return List.of();
        }
        return pod.annotations().keySet().stream()
                .filter(key -> !Pod.REQUEST_ANNOTATIONS.contains(key)
                        && !Pod.FOREIGN_ANNOTATIONS.contains(key)
                        && !Set.of(Pod.PLACED, Pod.PATCH, Pod.PROBE).contains(key))
                .sorted()
                .limit(SHOWN)
                .map(key -> Finding.of(
                                Code.INVALID_ANNOTATION,
                                "Annotation " + Text.name(key) + " does nothing"
                                        + (key.equals("gpu-usher/mode")
                                                ? "; that is a label for a namespace."
                                                : "; did you mean " + Spelling.nearest(key, Pod.REQUEST_ANNOTATIONS)
                                                        + "?"))
                        .as(Severity.NOTICE))
                .toList();
    }
}
