package io.gpuusher.decision.demand;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Warning;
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

    /** An annotation that cannot be read, and what to write instead. */
    public record Fault(String fault, String remedy) {}

    private AnnotationRules() {}

    public static List<Fault> faults(Pod pod, Inventory inventory) {
        List<Fault> faults = new ArrayList<>();
        for (String key : Pod.WISHES) {
            String text = AnnotationResolver.text(pod, key, inventory);
            if (!text.isEmpty()) {
                String where = pod.annotations().containsKey(key) ? "" : " on namespace " + Text.name(pod.namespace());
                remedy(key, text, inventory.index())
                        .ifPresent(remedy -> faults.add(new Fault(
                                "Annotation " + key + where + " cannot be " + Text.quoted(text) + ".", remedy)));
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
        boolean namesAClass = key.equals(Pod.POOL)
                && index.lists(Vocabulary.COMPUTE_CLASS)
                && values.stream().anyMatch(value -> isAClass(value, index));
        return namesAClass && values.size() > 1
                ? Optional.of("GKE lets a pod name one compute class, and nothing beside it: name only that.")
                : Optional.empty();
    }

    /** A pool that is named after its class can be written as a pool. */
    private static boolean isAClass(String name, CandidateIndex index) {
        return index.label(Vocabulary.COMPUTE_CLASS).values().contains(name)
                && !index.label(Vocabulary.COMPUTE_CLASS)
                        .holders(name)
                        .isWithin(index.label("cloud.google.com/gke-nodepool").holders(name));
    }

    private static String listing(String what, Collection<String> known) {
        return "List the " + what + " that will do, with commas between them and no operators"
                + (known.isEmpty() ? "." : "; this cluster has " + Text.names(known, Wording.LISTED) + ".");
    }

    /** A key that looks like ours and is not. */
    public static List<Warning> unknownKeys(Pod pod) {
        if (pod.annotations().isEmpty()) {
            return List.of();
        }
        return pod.annotations().keySet().stream()
                .filter(key -> !Pod.WISHES.contains(key) && !key.equals(Pod.PLACED) && !key.equals(Pod.PROBE))
                .sorted()
                .limit(SHOWN)
                .map(key -> Code.INVALID_ANNOTATION.warn("Annotation " + Text.name(key) + " does nothing"
                        + (key.equals("gpu-usher/mode")
                                ? "; that is a label for a namespace."
                                : "; did you mean " + Spelling.nearest(key, Pod.WISHES) + "?")))
                .toList();
    }
}
