package io.gpuusher.job;

import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.device.Claims;
import io.gpuusher.inventory.quota.Quota;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Workload;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** {@code OVER_QUOTA}: the pods that must run together exceed a ResourceQuota, even if nothing else uses it. */
final class QuotaCheck {
    /** The first key of a quota that some pods exceed. */
    record Overrun(Quota quota, String key, long needed, long pods) {
        String needs() {
            return Quantity.format(resource(), needed) + " " + Text.name(key);
        }

        String allows() {
            return Text.name(quota.name()) + " allows "
                    + Quantity.format(resource(), quota.hard().getOrDefault(key, 0L));
        }

        private String resource() {
            return key.equals("pods") ? "count/pods" : key.replaceFirst("^(requests|limits)\\.", "");
        }
    }

    private QuotaCheck() {}

    static Optional<Finding> of(Workload workload, Inventory inventory) {
        return overrun(workload, 0, inventory)
                .map(overrun -> Finding.of(
                        Code.OVER_QUOTA,
                        "This " + Text.name(workload.kind()) + " needs " + overrun.needs() + " for "
                                + Text.count(overrun.pods, "pod") + ", and ResourceQuota " + overrun.allows()
                                + " in namespace "
                                + Text.name(workload.namespace()) + ".",
                        "Ask for less, or ask an administrator to raise the quota."));
    }

    /** With so many more pods in each set. */
    static Optional<Overrun> overrun(Workload workload, long more, Inventory inventory) {
        return overrun(
                workload,
                more,
                inventory.allowances().quotas().getOrDefault(workload.namespace(), List.of()),
                inventory);
    }

    static Optional<Overrun> overrun(Workload workload, long more, List<Quota> quotas, Inventory inventory) {
        return quotas.stream()
                .filter(unused -> !workload.elsewhere())
                .flatMap(quota -> workload.stages().stream()
                        .flatMap(stage -> overrun(
                                quota,
                                stage.stream()
                                        .filter(set -> set.count() > 0 && quota.covers(set.priorityClass()))
                                        .toList(),
                                workload.spare(),
                                more,
                                inventory.claims())))
                .findFirst();
    }

    private static Stream<Overrun> overrun(
            Quota quota, List<Workload.PodSet> sets, long spare, long more, Claims claims) {
        Map<String, Long> totals = new TreeMap<>();
        Map<String, Long> largest = new HashMap<>();
        for (Workload.PodSet set : sets) {
            Charges.toQuota(set.pod(), claims).forEach((key, amount) -> {
                totals.merge(key, Quantity.times(amount, set.minCount() + more), Quantity::add);
                largest.merge(key, amount, Math::max);
            });
        }
        long pods = sets.stream().mapToLong(set -> set.minCount() + more).sum() - spare;
        // Whichever pods it can do without, its largest must be able to run.
        return largest.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.reverseOrder()))
                .map(one -> {
                    long together = totals.getOrDefault(one.getKey(), 0L) - Quantity.times(one.getValue(), spare);
                    return together > one.getValue()
                            ? new Overrun(quota, one.getKey(), together, pods)
                            : new Overrun(quota, one.getKey(), one.getValue(), 1);
                })
                .filter(overrun -> overrun.needed > quota.hard().getOrDefault(overrun.key, Quantity.AMPLE));
    }
}
