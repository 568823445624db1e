package io.gpuusher.cluster;

import io.gpuusher.config.ApiTypes;
import io.gpuusher.inventory.RuntimeClass;
import io.gpuusher.kube.WatchedKind;
import java.util.Optional;

/** RuntimeClasses. A pod has had its class merged by the time that it reaches the webhook, but a template or a manifest has not. */
final class RuntimeClasses {
    static final WatchedKind<RuntimeClass> KIND = WatchedKind.of(
            "node.k8s.io",
            "RuntimeClass",
            "runtimeclasses",
            "overhead scheduling",
            object -> Optional.of(new RuntimeClass(
                    object.get("scheduling", "nodeSelector").textMap(),
                    object.get("scheduling", "tolerations").map(ApiTypes::toleration),
                    ApiTypes.amounts(object.get("overhead", "podFixed")))));

    private RuntimeClasses() {}
}
