package io.gpuusher.admission.json;

import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.model.Workload;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the hard spread constraints and anti-affinity terms by which a template's pods select each other. */
final class SpreadReader {
    private static final Set<String> REVISION_LABELS = Set.of("pod-template-hash", "controller-revision-hash");
    private static final int RULES_JUDGED = 8;

    private SpreadReader() {}

    static List<Workload.ApartRule> read(PodTemplate template) {
        try {
            Map<String, String> labels = template.metadata().get("labels").textMap();
            Stream<Workload.ApartRule> apart =
                    template.spec().get("affinity", "podAntiAffinity", PodReader.REQUIRED_AFFINITY).items().stream()
                            .filter(term -> selectsItself(term, labels)
                                    && coversItsNamespace(term, template.pod().namespace()))
                            .map(term -> spread(term, 0));
            Stream<Workload.ApartRule> even = template.spec().get("topologySpreadConstraints").items().stream()
                    .filter(rule -> rule.get("whenUnsatisfiable").text().equals("DoNotSchedule")
                            && selectsItself(rule, labels)
                            && !ApiTypes.selector(rule.get("labelSelector")).isEmpty())
                    .map(rule -> spread(rule, Math.max(1, rule.get("maxSkew").number(1))));
            return Stream.concat(apart, even).limit(RULES_JUDGED).toList();
        } catch (InputException placeholder) {
            return List.of();
        }
    }

    private static Workload.ApartRule spread(Field rule, long maxSkew) {
        return new Workload.ApartRule(
                rule.path(),
                rule.get("topologyKey").text(),
                maxSkew,
                rule.get("minDomains").number(1),
                !rule.get("nodeAffinityPolicy").text().equals("Ignore"),
                rule.get("nodeTaintsPolicy").text().equals("Honor"),
                Collections.disjoint(rule.get("matchLabelKeys").texts(), REVISION_LABELS));
    }

    /** A key that the template lacks may be one that a controller gives each pod a value of its own for. */
    private static boolean selectsItself(Field rule, Map<String, String> labels) {
        return rule.get("labelSelector").isPresent()
                && ApiTypes.selector(rule.get("labelSelector")).stream().allMatch(each -> each.isMetBy(labels))
                && rule.get("mismatchLabelKeys").items().isEmpty()
                && rule.get("matchLabelKeys").texts().stream()
                        .allMatch(key -> labels.containsKey(key) || REVISION_LABELS.contains(key));
    }

    private static boolean coversItsNamespace(Field term, String namespace) {
        List<String> listed = term.get("namespaces").texts();
        Field selector = term.get("namespaceSelector");
        return listed.contains(namespace)
                || (selector.isPresent() ? ApiTypes.selector(selector).isEmpty() : listed.isEmpty());
    }
}
