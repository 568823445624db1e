package io.gpuusher.kube;

import io.gpuusher.input.Projection;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which types the cluster serves. One request answers for every type that is being waited for. */
final class Discovery {
    private static final String AGGREGATED =
            "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json";
    private static final Projection FIELDS = Projection.of("items(metadata(name) versions(resources(resource)))");

    private record Attempt(long nanoTime, FutureTask<Set<String>> resources) {}

    private final Api api;
    private @Nullable Attempt last;

    Discovery(Api api) {
        this.api = api;
    }

    /** True also where the server is too old to list them all at once. */
    boolean mayServe(Query query, Duration maxAge) {
        Set<String> served = served(maxAge);
        return served.isEmpty() || served.contains(query.resource());
    }

    Set<String> served(Duration maxAge) {
        FutureTask<Set<String>> reading = reading(maxAge);
        // The first caller does the work, and the others share its answer or its failure.
        reading.run();
        try {
            return reading.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof ApiException refused ? refused : ApiException.unanswered(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ApiException.unanswered(e);
        }
    }

    private synchronized FutureTask<Set<String>> reading(Duration maxAge) {
        if (last == null || System.nanoTime() - last.nanoTime > maxAge.toNanos()) {
            last = new Attempt(System.nanoTime(), new FutureTask<>(this::read));
        }
        return last.resources;
    }

    private Set<String> read() {
        return api.getAs(AGGREGATED, "/apis", FIELDS).get("items").items().stream()
                .flatMap(group -> group.get("versions").items().stream()
                        .flatMap(version -> version.get("resources").items().stream())
                        .map(each -> each.get("resource").text() + "." + WatchedKind.nameOf(group)))
                .collect(Collectors.toSet());
    }
}
