package io.gpuusher.config;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Who may use which accelerators. docs/sharing.md describes each key.
 *
 *
 */
public record Policy(Mode mode, List<Rule> reservations, List<Rule> limits, GuardModes guards) {
    /**
     * A reservation or a limit.
     *
     * @param place where it is in the configuration
     * @param namespaces names, in which {@code *} stands for any text
     */
    public record Rule(
            String place,
            List<String> pools,
            List<String> models,
            List<String> namespaces,
            Map<String, String> namespaceLabels,
            OptionalLong maxPerPod) {
        public boolean covers(String namespace, Map<String, String> labels) {
            return matches(namespaces, namespace)
                    || (!namespaceLabels.isEmpty() && labels.entrySet().containsAll(namespaceLabels.entrySet()));
        }

        public boolean namesHardware() {
            return !pools.isEmpty() || !models.isEmpty();
        }
    }

    public enum Guard {
        OFF,
        WARN,
        ENFORCE;

        /** Absent if it is off. */
        public Optional<Mode> mode() {
            return Mode.of(name());
        }
    }

    public record GuardModes(Guard tolerations, Guard visibleDevices, List<String> exemptNamespaces) {
        public boolean applyIn(String namespace) {
            return (tolerations != Guard.OFF || visibleDevices != Guard.OFF) && !matches(exemptNamespaces, namespace);
        }
    }

    public boolean hasRules() {
        return !reservations.isEmpty() || !limits.isEmpty();
    }

    /** A pattern holds only a namespace's characters and stars, none of which but the star means anything in a regular expression. */
    public static boolean matches(List<String> patterns, String namespace) {
        for (String pattern : patterns) {
            if (pattern.contains("*") ? namespace.matches(pattern.replace("*", ".*")) : pattern.equals(namespace)) {
                return true;
            }
        }
        return false;
    }

    /** A short hash of the rules, by which a replica can tell that a pod was confined under others. */
    public String version() {
        String rules = Stream.of(reservations, limits)
                .map(list -> list.stream()
                        .map(rule ->
                                List.of(rule.pools, rule.models, rule.namespaces, new TreeMap<>(rule.namespaceLabels)))
                        .toList())
                .toList()
                .toString();
        return Integer.toHexString(rules.hashCode());
    }
}
