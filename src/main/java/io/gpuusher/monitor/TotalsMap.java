package io.gpuusher.monitor;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.gpuusher.diagnosis.PoolTotals;
import io.gpuusher.input.Json;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.ApiException;
import io.gpuusher.kube.OurObjects;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes each pool's totals, for those who may not list pods. Not thread-safe. */
public final class TotalsMap {
    private static final Logger LOG = LoggerFactory.getLogger(TotalsMap.class);
    private static final Duration BETWEEN_CHANGES = Duration.ofSeconds(10);

    private final Api api;
    private final String path;
    private Map<String, PoolTotals.Total> published = Map.of();
    private Instant written = Instant.EPOCH;
    private String lastFault = "";

    public TotalsMap(Api api, String namespace) {
        this.api = api;
        path = "/api/v1/namespaces/" + namespace + "/configmaps/" + PoolTotals.CONFIG_MAP;
    }

    public void publish(PoolTotals totals, Instant now) {
        if (Duration.between(written, now)
                        .abs()
                        .compareTo(totals.pools().equals(published) ? PoolTotals.REFRESH : BETWEEN_CHANGES)
                < 0) {
            return;
        }
        try {
            OurObjects.update(
                    api,
                    path,
                    map -> Optional.of(new ConfigMapBuilder()
                            .withMetadata(OurObjects.metadata(PoolTotals.CONFIG_MAP, map))
                            .addToData(PoolTotals.KEY, Json.MAPPER.writeValueAsString(totals))
                            .build()));
            published = totals.pools();
            written = now;
            lastFault = "";
        } catch (ApiException e) {
            if (!e.reason().equals(lastFault)) {
                LOG.atError().addKeyValue("cause", e.reason()).log("the pools' totals could not be published");
            }
            lastFault = e.reason();
        }
    }
}
