package io.gpuusher.policy;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.config.Policy;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.device.Claims;
import io.gpuusher.inventory.device.DeviceClaim;
import io.gpuusher.inventory.device.DeviceRequest;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Quantity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code maxPerPod}: accelerators of any name or claim, in all. */
final class PodLimit {
    private PodLimit() {}

    /** The amounts are the pod's totals by resource name. */
    static Optional<Finding> check(Pod pod, Map<String, Long> amounts, NamespaceRules rules) {
        long limit = Long.MAX_VALUE;
        for (Policy.Rule rule : rules.limitsOn(pod.namespace())) {
            limit = Math.min(limit, rule.maxPerPod().orElse(limit));
        }
        return limit == Long.MAX_VALUE ? Optional.empty() : check(pod, amounts, rules.inventory(), limit);
    }

    private static Optional<Finding> check(Pod pod, Map<String, Long> amounts, Inventory inventory, long limit) {
        Vocabulary vocabulary = inventory.vocabulary();

        long total = 0;
        List<String> names = new ArrayList<>();
        List<String> claims = new ArrayList<>();
        for (Map.Entry<String, Long> amount : amounts.entrySet()) {
            if (vocabulary.isAccelerator(amount.getKey())) {
                total = Quantity.add(total, amount.getValue());
                names.add(amount.getKey());
            }
        }
        for (String reference : Claims.references(pod)) {
            String name = DeviceClaim.nameIn(reference);
            DeviceClaim claim = inventory.claims().byReference().get(reference);
            if (claim == null) {
                Optional<Finding> uncounted = over(pod, limit, "claim " + name + " cannot be counted, because gpu-usher has not seen it.", "Create the claim or its template before the pod.");
// A workload may come before its claim. Its pods are counted when they are made.
return pod.isTemplate() ? uncounted.map(Finding::unenforceable) : uncounted;
            }
            for (DeviceRequest request : claim.requests()) {
                List<Long> counts = request.options().stream()
                        .filter(option -> !vocabulary.isOtherDevice(option.resource()))
                        .map(DeviceRequest.Option::count)
                        .toList();
                if (counts.contains(DeviceRequest.ALL)) {
                    return over(
                            pod,
                            limit,
                            "claim " + name + " asks for all of a node's devices.",
                            "Give the claim an exact count.");
                }
                if (!counts.isEmpty()) {
                    total = Quantity.add(total, Math.min(Collections.max(counts), Integer.MAX_VALUE) * Quantity.ONE);
                    claims.add("claim " + name);
                }
            }
        }
        long units = -Math.floorDiv(-total, Quantity.ONE);
        if (units <= limit) {
            return Optional.empty();
        }
        List<String> sources = Stream.concat(names.stream().map(name -> Wording.sources(pod, name)), claims.stream())
                .distinct()
                .toList();
        return over(
                pod,
                limit,
                "this one asks for " + units + " (from " + Text.list(sources, 3) + ").",
                "Ask for fewer, or ask an administrator to raise the limit.");
    }

    private static Optional<Finding> over(Pod pod, long limit, String fault, String remedy) {
        return Optional.of(Finding.of(
                Code.OVER_LIMIT,
                "Namespace " + Text.name(pod.namespace()) + " may use at most " + Text.count(limit, "accelerator")
                        + " in a pod, and " + fault,
                remedy));
    }
}
