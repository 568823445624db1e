package io.gpuusher.availability;

import com.google.common.collect.Streams;
import io.gpuusher.input.Text;
import io.gpuusher.model.Quantity;
import io.gpuusher.usage.ClusterEvent;
import io.gpuusher.usage.QuotaRoom;
import io.gpuusher.usage.Usage;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** {@code pods-refused}: the pods cannot be made, because a quota is used up or a webhook refuses them. */
public final class PodsRefused {
    private PodsRefused() {}

    /** For so many pods that are still to be made. */
    public static Optional<Reason> byQuota(Waiter waiter, long pods, Usage usage) {
        for (QuotaRoom quota : usage.quotas()) {
            for (Map.Entry<String, Long> left :
                    quota.namespace().equals(waiter.pod().namespace())
                            ? quota.left().entrySet()
                            : Set.<Map.Entry<String, Long>>of()) {
                String resource = left.getKey().replaceFirst("^requests\\.", "");
                long needed = Quantity.times(
                        pods,
                        resource.equals("pods")
                                ? Quantity.ONE
                                : waiter.evaluation().demand().amounts().getOrDefault(resource, 0L));
                if (needed > left.getValue()) {
                    return Optional.of(Cause.PODS_REFUSED.because("ResourceQuota " + Text.name(quota.name()) + " has "
                            + Quantity.format(resource, left.getValue()) + " " + Text.name(left.getKey())
                            + " left, and it needs " + Quantity.format(resource, needed) + "."));
                }
            }
        }
        return Optional.empty();
    }

    /** By what a controller last said of a pod that it could not make. */
    public static Optional<Reason> byController(Stream<ClusterEvent> events) {
        return Streams.findLast(events.filter(PodsRefused::isShownBy))
                .map(event -> Cause.PODS_REFUSED.because("Its controller cannot make pods: "
                        + event.message()
                                .replaceFirst("^(\\(combined from similar events\\): )?Error creating: ", "")));
    }

    public static boolean isShownBy(ClusterEvent event) {
        return event.reason().equals("FailedCreate");
    }
}
