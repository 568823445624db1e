package io.gpuusher.config;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Who may use which accelerators. docs/sharing.md describes each key.
 *
 * @param mode the global one, unless the policy states its own
 */
public record Policy(Mode mode, List<Rule> reservations, List<Rule> limits, Guards guards) {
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

    public enum Guard { OFF, WARN, ENFORCE;

/** Absent if it is off. */
public Optional<Mode> mode() { return Mode.of(name()); } }

    public record Guards(Guard tolerations, Guard visibleDevices, List<String> exemptNamespaces) {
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
}
