package io.gpuusher.kube;

import io.gpuusher.input.Field;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Whether pods of another ReplicaSet share this replica's Service. It reads EndpointSlices, since the webhook may not read pods. */
public final class Rollout {
    /** A pod answers on open connections after it has left the Service, at most for its grace period. One on a dead node stays listed for ever. */
    private static final Duration GRACE_PERIOD = Duration.ofSeconds(30);

    /** What follows the ReplicaSet's name in a pod's. */
    private static final int RANDOM_SUFFIX = 5;

    private static final Query SLICES = Query.all(
            "discovery.k8s.io", "endpointslices", "endpoints(targetRef(name) conditions(serving terminating))");

    private final Listing slices;
    private final String replicaSet;
    private final InstantSource clock;
    private Instant othersLastServed;

    public Rollout(Api api, String namespace, String service, String pod, InstantSource clock) {
        slices = Listing.at(api, "v1", SLICES.in(namespace).labelled("kubernetes.io/service-name=" + service));
        replicaSet = replicaSetOf(pod);
        this.clock = clock;
        othersLastServed = clock.instant();
    }

    /** Asks the API server. */
    public synchronized boolean isUnderWay() {
        List<Field> others = new ArrayList<>();
        slices.list(slice -> slice.get("endpoints").items().stream()
                .filter(endpoint ->
                        !replicaSetOf(endpoint.get("targetRef", "name").text()).equals(replicaSet))
                .forEach(others::add));
        if (others.stream().anyMatch(Rollout::mayServe)) {
            othersLastServed = clock.instant();
        }
        return !others.isEmpty() && clock.instant().isBefore(othersLastServed.plus(GRACE_PERIOD));
    }

    private static boolean mayServe(Field endpoint) {
        return endpoint.get("conditions", "serving").flag()
                || !endpoint.get("conditions", "terminating").flag();
    }

    private static String replicaSetOf(String pod) {
        return StringUtils.left(pod, pod.length() - RANDOM_SUFFIX);
    }
}
