package io.gpuusher.usage;

import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.input.Interner;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.model.Requirement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The pods that an affinity term or a spread constraint is about, and the node label that makes their domains.
 *
 * @param selector absent if it selects no pod
 * @param namespaceSelector absent if only the listed namespaces count
 */
public record PodTerm(
        String topologyKey,
        Optional<List<Requirement>> selector,
        Set<String> namespaces,
        Optional<List<Requirement>> namespaceSelector) {
    /** With its {@code matchLabelKeys} merged in, as the API server does for a pod. */
    static PodTerm read(Field term, String namespace, Map<String, String> labels) {
        List<Requirement> selector = new ArrayList<>(ApiTypes.selector(term.get("labelSelector")));
        term.get("matchLabelKeys").texts().stream()
                .filter(labels::containsKey)
                .forEach(key -> selector.add(Requirement.in(key, labels.getOrDefault(key, ""))));
        term.get("mismatchLabelKeys").texts().stream()
                .filter(labels::containsKey)
                .forEach(key -> selector.add(Requirement.notIn(key, List.of(labels.getOrDefault(key, "")))));
        Optional<List<Requirement>> byLabel = Optional.of(term.get("namespaceSelector"))
                .filter(Field::isPresent)
                .map(ApiTypes::selector);
        List<String> listed = term.get("namespaces").texts();
        return Interner.copy(new PodTerm(
                term.get("topologyKey").text(),
                Optional.of(List.copyOf(selector))
                        .filter(unused -> term.get("labelSelector").isPresent()),
                listed.isEmpty() && byLabel.isEmpty() ? Set.of(namespace) : Set.copyOf(listed),
                byLabel));
    }

    public boolean covers(String namespace, Inventory inventory) {
        if (namespaces.contains(namespace) || namespaceSelector.isEmpty()) {
            return namespaces.contains(namespace);
        }
        Map<String, String> labels =
                new HashMap<>(inventory.namespace(namespace).labels());
        labels.put("kubernetes.io/metadata.name", namespace);
        return namespaceSelector.get().stream().allMatch(each -> each.isMetBy(labels));
    }

    public boolean selects(Map<String, String> labels) {
        return selector.isPresent() && selector.get().stream().allMatch(each -> each.isMetBy(labels));
    }
}
