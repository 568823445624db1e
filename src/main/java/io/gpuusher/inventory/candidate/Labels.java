package io.gpuusher.inventory.candidate;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.model.Requirement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What is known of a candidate's labels.
 *
 * @param fixed labels that it has
 * @param choices bounds on labels whose value a provisioner will pick
 * @param gaps what it means that a label is in neither
 * @param provisioned labels that its provisioner sets by itself, to values that we cannot know
 */
public record Labels(Map<String, String> fixed, List<Requirement> choices, Gaps gaps, Set<String> provisioned) {
    public static final Labels UNKNOWN = new Labels(Map.of(), List.of(), Gaps.UNKNOWN, Set.of());

    public enum Gaps {
        /** A working node: what it does not have, it does not have. */
        ABSENT,
        /** A node whose device plugin is missing: its labelling daemons may be late too. */
        DAEMONS_LATE,
        /** A pool that we know: it would have listed its pool and model. */
        KNOWN_POOL,
        UNKNOWN
    }

    public static Labels ofNode(Map<String, String> labels, Gaps gaps) {
        return new Labels(labels, List.of(), gaps, Set.of());
    }

    public static Labels ofPool(Map<String, String> labels, Vocabulary vocabulary) {
        return planned(labels, List.of(), Gaps.KNOWN_POOL, Set.of(), vocabulary);
    }

    /** Labels of nodes that do not exist yet, on which all zone keys are aliases of each other. */
    public static Labels planned(
            Map<String, String> labels,
            List<Requirement> choices,
            Gaps gaps,
            Set<String> provisioned,
            Vocabulary vocabulary) {
        Map<String, String> fixed = new HashMap<>();
        labels.forEach((key, value) -> fixed.put(vocabulary.canonical(key), value));
        String zone = vocabulary.zone(labels);
        if (!zone.isEmpty()) {
            fixed.put(Vocabulary.ZONE, zone);
        }
        return new Labels(
                Map.copyOf(fixed),
                choices.stream()
                        .map(choice -> choice.withKey(vocabulary.canonical(choice.key())))
                        .toList(),
                gaps,
                provisioned);
    }

    /** A copy of the labels for each zone; with no zones, the labels as they are. */
    public static List<Map<String, String>> inEachZone(Map<String, String> labels, List<String> zones) {
        List<Map<String, String>> copies = new ArrayList<>();
        for (String zone : zones) {
            Map<String, String> copy = new HashMap<>(labels);
            if (!zone.isEmpty()) {
                copy.put(Vocabulary.ZONE, zone);
            }
            copies.add(copy);
        }
        return copies.isEmpty() ? List.of(labels) : copies;
    }

    public boolean mayHaveUnlisted(String key, Vocabulary vocabulary) {
        return switch (gaps) {
            case ABSENT -> false;
            case DAEMONS_LATE -> vocabulary.catalog().keys().daemon().contains(key);
            case KNOWN_POOL -> !vocabulary.isBootLabel(key) || provisioned.contains(key);
            case UNKNOWN -> true;
        };
    }
}
