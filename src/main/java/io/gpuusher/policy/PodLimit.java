package io.gpuusher.policy;

import io.gpuusher.config.Policy;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.device.Claims;
import io.gpuusher.inventory.device.DeviceClaim;
import io.gpuusher.inventory.device.DeviceRequest;
import io.gpuusher.model.Container;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Quantity;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** {@code maxPerPod}: accelerators of any name or claim, in all. */
record PodLimit(String namespace, long limit, Inventory inventory) {
    private static final String ASK_FOR_FEWER = "Ask for fewer, or ask an administrator to raise the limit.";

    static Optional<Finding> ofPod(Pod pod, NamespaceRules rules) {
        return in(pod.namespace(), rules).flatMap(limit -> limit.check(pod));
    }

    static Optional<Finding> ofClaim(String namespace, DeviceClaim claim, NamespaceRules rules) {
        return in(namespace, rules).flatMap(limit -> limit.check(claim));
    }

    private static Optional<PodLimit> in(String namespace, NamespaceRules rules) {
        long limit = Long.MAX_VALUE;
        for (Policy.Rule rule : rules.limitsOn(namespace)) {
            limit = Math.min(limit, rule.maxPerPod().orElse(limit));
        }
        return limit == Long.MAX_VALUE
                ? Optional.empty()
                : Optional.of(new PodLimit(namespace, limit, rules.inventory()));
    }

    private Optional<Finding> check(DeviceClaim claim) {
        long count = accelerators(claim);
        return count <= limit
                ? Optional.empty()
                : over(
                        "this claim asks for " + (count == Quantity.AMPLE ? "all of a node's devices" : count)
                                + " (from its devices.requests).",
                        ASK_FOR_FEWER);
    }

    private Optional<Finding> check(Pod pod) {
        long total = 0;
        Set<String> sources = new LinkedHashSet<>();
        for (Map.Entry<String, Long> amount : Container.totals(pod.containers()).entrySet()) {
            if (inventory.vocabulary().countsAsAccelerators(amount.getKey())) {
                total = Quantity.add(total, -Math.floorDiv(-amount.getValue(), Quantity.ONE));
                sources.add(Wording.sources(pod, amount.getKey()));
            }
        }
        for (String reference : Claims.references(pod)) {
            String name = "claim " + DeviceClaim.nameIn(reference);
            DeviceClaim claim = inventory.claims().byReference().get(reference);
            if (claim == null) {
                Optional<Finding> uncounted = over(
                        name + " cannot be counted, because gpu-usher has not seen it.",
                        "Create the claim or its template before the pod.");
                // A workload may come before its claim. Its pods are counted when they are made.
                return pod.isTemplate() ? uncounted.map(Finding::unenforceable) : uncounted;
            }
            long count = accelerators(claim);
            if (count == Quantity.AMPLE) {
                return over(name + " asks for all of a node's devices.", "Give the claim an exact count.");
            }
            if (count > 0) {
                total = Quantity.add(total, count);
                sources.add(name);
            }
        }
        return total <= limit
                ? Optional.empty()
                : over("this one asks for " + total + " (from " + Text.list(sources, 3) + ").", ASK_FOR_FEWER);
    }

    /** The most that it can be given; {@link Quantity#AMPLE} if it asks for all that a node has. */
    private long accelerators(DeviceClaim claim) {
        return claim.requests().stream()
                .mapToLong(request -> request.options().stream()
                        .filter(option -> inventory.vocabulary().countsAsAccelerators(option.resource()))
                        .mapToLong(option -> option.count() == DeviceRequest.ALL
                                ? Quantity.AMPLE
                                : Math.max(0, Math.min(option.count(), Integer.MAX_VALUE)))
                        .max()
                        .orElse(0))
                .reduce(0, Quantity::add);
    }

    private Optional<Finding> over(String fault, String remedy) {
        return Optional.of(Finding.of(
                Code.OVER_LIMIT,
                "Namespace " + Text.name(namespace) + " may use at most " + Text.count(limit, "accelerator")
                        + " in a pod, and " + fault,
                remedy));
    }
}
