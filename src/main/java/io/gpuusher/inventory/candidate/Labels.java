package io.gpuusher.inventory.candidate;

import com.google.common.collect.Sets;
import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.model.Requirement;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is known of a candidate's labels.
 *
 * @param fixed labels that it has
 * @param choices bounds on labels whose value a provisioner will pick
 * @param gaps what it means that a label is in neither
 * @param open labels that it may have whatever the gaps say, with values that we cannot know
 * @param late those of the fixed labels that whoever starts the node does not know of, such as a daemon's
 * @param platform the one that makes its nodes; empty if unknown
 * @param sureZones where it is known to be able to start nodes, if it has no fixed zone
 */
public record Labels(
        Map<String, String> fixed,
        List<Requirement> choices,
        Gaps gaps,
        Set<String> open,
        Set<String> late,
        String platform,
        List<String> sureZones) {
    public static final Labels UNKNOWN = of(Map.of(), Gaps.UNKNOWN);

    public enum Gaps {
        /** A working node, or the next one like it: what it does not have, it does not have. */
        ABSENT,
        /** A node whose device plugin is missing: its labelling daemons may be late too. */
        DAEMONS_LATE,
        /** A NodePool: it has no custom label that it does not define. */
        PROVISIONED,
        /** A remembered pool: it may have been relabelled since, but not with its platform's own labels. */
        SEEN_POOL,
        /** A pool that was described to us: that would have listed its pool and model. */
        KNOWN_POOL,
        UNKNOWN
    }

    public static Labels of(Map<String, String> labels, Gaps gaps) {
        return new Labels(labels, List.of(), gaps, Set.of(), Set.of(), "", List.of());
    }

    /** Labels of nodes that do not exist yet, on which all zone keys are aliases of each other. */
    public static Labels planned(Map<String, String> labels, Gaps gaps, Vocabulary vocabulary) {
        Map<String, String> all = new HashMap<>(labels);
        vocabulary
                .catalog()
                .keys()
                .twins()
                .forEach((twin, key) -> all.computeIfAbsent(twin, unused -> labels.get(key)));
        return of(Map.of(), gaps).on(vocabulary.catalog().platformOf(labels)).with(all, vocabulary);
    }

    /** These with more, which win. */
    public Labels with(Map<String, String> more, Vocabulary vocabulary) {
        Map<String, String> all = new HashMap<>(fixed);
        more.forEach((key, value) -> all.put(vocabulary.canonical(key), value));
        String zone = vocabulary.zone(more);
        if (!zone.isEmpty()) {
            all.put(Vocabulary.ZONE, zone);
        }
        return withFixed(Map.copyOf(all));
    }

    public Labels withFixed(Map<String, String> others) {
        return new Labels(others, choices, gaps, open, late, platform, sureZones);
    }

    public Labels choosing(List<Requirement> more, Vocabulary vocabulary) {
        return new Labels(
                fixed,
                Stream.concat(
                                choices.stream(),
                                more.stream().map(choice -> choice.withKey(vocabulary.canonical(choice.key()))))
                        .toList(),
                gaps,
                open,
                late,
                platform,
                sureZones);
    }

    public Labels opening(Collection<String> keys) {
        return new Labels(
                fixed,
                choices,
                gaps,
                Stream.concat(open.stream(), keys.stream()).collect(Collectors.toUnmodifiableSet()),
                late,
                platform,
                sureZones);
    }

    /** As the autoscaler sees an empty group. It forgets the daemons' labels when it restarts, and then starts no node for a pod that needs one. */
    public Labels withDaemonsLate(Set<String> except, Vocabulary vocabulary) {
        return new Labels(
                fixed,
                choices,
                gaps,
                open,
                fixed.keySet().stream()
                        .filter(key -> vocabulary.isDaemonLabel(key) && !except.contains(key))
                        .collect(Collectors.toUnmodifiableSet()),
                platform,
                sureZones);
    }

    /** With a label that its nodes will have, and that whoever starts them does not know of. */
    public Labels unforeseen(String key) {
        return new Labels(
                fixed, choices, gaps, open, Sets.union(late, Set.of(key)).immutableCopy(), platform, sureZones);
    }

    public Labels on(String otherPlatform) {
        return new Labels(fixed, choices, gaps, open, late, otherPlatform, sureZones);
    }

    public Labels surelyIn(List<String> zones) {
        return new Labels(fixed, choices, gaps, open, late, platform, zones);
    }

    /** The same in another zone of the region; in any, if the zone is empty. */
    public Labels inZone(String zone, Vocabulary vocabulary) {
        if (!zone.isEmpty() && zone.equals(zone())) {
            return this;
        }
        Set<String> zonal = Stream.concat(
                        Stream.of(Vocabulary.ZONE), vocabulary.catalog().keys().otherTopology().stream())
                .collect(Collectors.toSet());
        Map<String, String> moved = new HashMap<>(fixed);
        moved.keySet().removeAll(zonal);
        if (!zone.isEmpty()) {
            moved.put(Vocabulary.ZONE, zone);
        }
        return withFixed(Map.copyOf(moved)).opening(gaps == Gaps.ABSENT ? zonal : Set.of());
    }

    /** A copy for each zone; with no zones, these as they are. */
    public List<Labels> inEachZone(Collection<String> zones, Vocabulary vocabulary) {
        return zones.isEmpty()
                ? List.of(this)
                : zones.stream().map(zone -> inZone(zone, vocabulary)).toList();
    }

    /** The fixed zone of planned labels; empty if there is none. */
    public String zone() {
        return fixed.getOrDefault(Vocabulary.ZONE, "");
    }

    public List<Requirement> choicesOf(String key) {
        return choices.isEmpty()
                ? choices
                : choices.stream().filter(choice -> choice.key().equals(key)).toList();
    }

    /** The zones that can be named for it, though it may have others. */
    public List<String> zones(Vocabulary vocabulary) {
        String zone = vocabulary.zone(fixed);
        if (!zone.isEmpty()) {
            return List.of(zone);
        }
        List<Requirement> bounds = choicesOf(Vocabulary.ZONE);
        return Requirement.accepted(Requirement.listedBy(bounds).orElse(sureZones), bounds);
    }

    /** Whether a label that is neither fixed nor chosen nor open may still be there. */
    public static boolean mayHave(String key, Gaps gaps, String platform, Vocabulary vocabulary) {
        Catalog catalog = vocabulary.catalog();
        boolean possible = switch (gaps) {
            case ABSENT -> false;
            case DAEMONS_LATE -> vocabulary.isDaemonLabel(key);
            case PROVISIONED ->
                !vocabulary.isBootLabel(key)
                        && (vocabulary.isDaemonLabel(key)
                                || catalog.keys().standard().contains(key)
                                || key.equals(Requirement.NODE_NAME)
                                || catalog.platform(platform)
                                        .filter(own -> own.owns(key))
                                        .isPresent());
            case SEEN_POOL -> !vocabulary.isBootLabel(key) && !catalog.isPoolWide(key);
            case KNOWN_POOL -> !vocabulary.isBootLabel(key);
            case UNKNOWN -> true;
        };
        return possible && !catalog.isForeign(key, platform);
    }
}
