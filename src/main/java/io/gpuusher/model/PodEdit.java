package io.gpuusher.model;

import io.gpuusher.input.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One change to a pod: part of what we add, or of a fix that we suggest. */
public sealed interface PodEdit {
    Pod applyTo(Pod pod);

    /** An instruction for the pod's author. */
    String describe(Pod pod);

    /** Where a container already asks for the new name, the old one is only removed. */
    static List<PodEdit> renames(Pod pod, String from, @Nullable String to) {
        return IntStream.range(0, pod.containers().size())
                .filter(position -> pod.containers().get(position).amount(from) > 0)
                .<PodEdit>mapToObj(position -> new Rename(
                        position,
                        from,
                        to != null && pod.containers().get(position).amount(to) > 0 ? null : to))
                .toList();
    }

    record AddToleration(Toleration toleration) implements PodEdit {
        @Override
        public Pod applyTo(Pod pod) {
            return pod.withTolerations(changed(pod.scheduling().tolerations(), list -> list.add(toleration)));
        }

        @Override
        public String describe(Pod pod) {
            return "add a toleration for " + Text.quoted(toleration.toString());
        }
    }

    /** A null value removes the entry. */
    record SetSelector(String key, @Nullable String value) implements PodEdit {
        @Override
        public Pod applyTo(Pod pod) {
            return pod.withSelector(changed(pod.scheduling().nodeSelector(), key, value));
        }

        @Override
        public String describe(Pod pod) {
            return setting("nodeSelector", key, value);
        }
    }

    /** A null value removes the annotation. */
    record SetAnnotation(String key, @Nullable String value) implements PodEdit {
        @Override
        public Pod applyTo(Pod pod) {
            return pod.withAnnotations(changed(pod.annotations(), key, value));
        }

        @Override
        public String describe(Pod pod) {
            return setting("the pod's annotation", key, value);
        }
    }

    record SetRecord(PatchRecord record) implements PodEdit {
        @Override
        public Pod applyTo(Pod pod) {
            return pod.withRecord(record);
        }

        @Override
        public String describe(Pod pod) {
            return "set the pod's annotation " + Text.quoted(Pod.PATCH);
        }
    }

    record AddTerm(Term term) implements PodEdit {
        @Override
        public Pod applyTo(Pod pod) {
            return pod.withAffinity(changed(pod.scheduling().affinity(), terms -> terms.add(term)));
        }

        @Override
        public String describe(Pod pod) {
            return "add a node affinity term";
        }
    }

    record AddRequirement(int term, Requirement requirement) implements PodEdit {
        @Override
        public Pod applyTo(Pod pod) {
            return pod.withAffinity(changed(
                    pod.scheduling().affinity(),
                    terms -> terms.set(term, terms.get(term).and(requirement))));
        }

        @Override
        public String describe(Pod pod) {
            return "add to nodeSelectorTerms[" + term + "]";
        }
    }

    record ReplaceTerm(int position, Term term) implements PodEdit {
        @Override
        public Pod applyTo(Pod pod) {
            return pod.withAffinity(changed(pod.scheduling().affinity(), terms -> terms.set(position, term)));
        }

        @Override
        public String describe(Pod pod) {
            Set<Requirement> before =
                    new HashSet<>(pod.scheduling().affinity().get(position).requirements());
            Map<String, @Nullable String> changes = new TreeMap<>();
            before.stream()
                    .filter(old -> !term.requirements().contains(old))
                    .forEach(old -> changes.put(old.key(), null));
            term.requirements().stream()
                    .filter(fresh -> !before.contains(fresh))
                    .forEach(fresh -> changes.put(fresh.key(), fresh.values().get(0)));
            List<String> parts = new ArrayList<>();
            changes.forEach((key, value) -> parts.add(
                    value == null
                            ? "drop " + Text.quoted(Requirement.spelling(key))
                            : "require " + Text.quoted(Requirement.spelling(key)) + " In [" + value + "]"));
            return "in nodeSelectorTerms[" + position + "], " + String.join(", ", parts);
        }
    }

    /** A preference rules out no node, so the decision need not see it. */
    record AddPreference(int weight, Requirement requirement) implements PodEdit {
        @Override
        public Pod applyTo(Pod pod) {
            return pod;
        }

        @Override
        public String describe(Pod pod) {
            return "add a preferred node affinity term";
        }
    }

    /** The API server refuses a pod whose class is set in a webhook's second pass, unless it has the class's overhead too. */
    record SetRuntimeClass(String name, Map<String, Long> overhead) implements PodEdit {
        @Override
        public Pod applyTo(Pod pod) {
            return pod.withRuntimeClass(name);
        }

        @Override
        public String describe(Pod pod) {
            return "set runtimeClassName to " + Text.quoted(name);
        }
    }

    record DropAffinity() implements PodEdit {
        @Override
        public Pod applyTo(Pod pod) {
            return pod.withAffinity(List.of());
        }

        @Override
        public String describe(Pod pod) {
            return "remove the required node affinity";
        }
    }

    record DropNodeName() implements PodEdit {
        @Override
        public Pod applyTo(Pod pod) {
            return pod.unbound();
        }

        @Override
        public String describe(Pod pod) {
            return "remove " + pod.path() + ".nodeName";
        }
    }

    /** Sets the request and the limit alike, where the container has them. */
    record SetAmount(int container, String name, long amount) implements PodEdit {
        @Override
        public Pod applyTo(Pod pod) {
            return pod.withContainer(container, old -> old.changed(amounts -> amounts.replace(name, amount)));
        }

        @Override
        public String describe(Pod pod) {
            return "lower " + Text.name(name) + " to " + Quantity.format(name, amount) + " in "
                    + pod.containers().get(container).path();
        }
    }

    /** A null name removes the resource. */
    record Rename(int container, String from, @Nullable String to) implements PodEdit {
        @Override
        public Pod applyTo(Pod pod) {
            return pod.withContainer(
                    container,
                    old -> old.changed(amounts -> {
                        Long amount = amounts.remove(from);
                        if (amount != null && to != null) {
                            amounts.put(to, amount);
                        }
                    }));
        }

        @Override
        public String describe(Pod pod) {
            String path = pod.containers().get(container).path();
            return to == null
                    ? "remove " + Text.name(from) + " from " + path
                    : "replace " + Text.name(from) + " with " + to + " in " + path;
        }
    }

    private static String setting(String what, String key, @Nullable String value) {
        return value == null
                ? "remove " + what + " " + Text.quoted(key)
                : "set " + what + " " + Text.quoted(key) + " to " + Text.quoted(value);
    }

    private static <T> List<T> changed(List<T> list, Consumer<List<T>> change) {
        List<T> copy = new ArrayList<>(list);
        change.accept(copy);
        return copy;
    }

    private static Map<String, String> changed(Map<String, String> map, String key, @Nullable String value) {
        Map<String, String> copy = new LinkedHashMap<>(map);
        if (value == null) {
            copy.remove(key);
        } else {
            copy.put(key, value);
        }
        return copy;
    }
}
