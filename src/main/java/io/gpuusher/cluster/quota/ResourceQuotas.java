package io.gpuusher.cluster.quota;

import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.input.Interner;
import io.gpuusher.inventory.quota.Quota;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Requirement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The ResourceQuotas of which a template shows whether they cover its pods. */
public final class ResourceQuotas {
    public static final WatchedKind<Quota> KIND = WatchedKind.of(
                    "", "ResourceQuota", "resourcequotas", "spec", ResourceQuotas::read)
            .madeByTenants();

    private ResourceQuotas() {}

    private static Optional<Quota> read(Field quota) {
        Field spec = quota.get("spec");
        List<Field> scopes = spec.get("scopeSelector", "matchExpressions").items();
        boolean byPriority = scopes.size() == 1
                && scopes.get(0).get("scopeName").text().equals("PriorityClass")
                && scopes.get(0).get("operator").text().equals(Requirement.IN);
        if (!spec.get("scopes").items().isEmpty() || !(scopes.isEmpty() || byPriority)) {
            return Optional.empty();
        }
        return Optional.of(new Quota(
                WatchedKind.nameOf(quota),
                Interner.copy(ApiTypes.amounts(spec.get("hard"))),
                byPriority ? scopes.get(0).get("values").texts() : List.of()));
    }

    public static Map<String, List<Quota>> byNamespace(Map<String, Quota> quotas) {
        Map<String, List<Quota>> grouped = new HashMap<>();
        new TreeMap<>(quotas)
                .forEach((key, quota) -> grouped.computeIfAbsent(
                                WatchedKind.namespaced(key).split("/", 2)[0], unused -> new ArrayList<>())
                        .add(quota));
        return grouped;
    }
}
