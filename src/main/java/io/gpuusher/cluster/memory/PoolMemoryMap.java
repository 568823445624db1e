package io.gpuusher.cluster.memory;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.ApiException;
import io.gpuusher.kube.Listing;
import io.gpuusher.kube.OurObjects;
import io.gpuusher.kube.Query;
import io.gpuusher.kube.WatchedKind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.node.ObjectNode;

/** The ConfigMap that holds pool memory. Every write starts from what is stored, so replicas never undo each other's. */
public final class PoolMemoryMap {
    public static final String DEFAULT_NAME = "gpu-usher-pools";
    private static final Logger LOG = LoggerFactory.getLogger(PoolMemoryMap.class);

    private static final Duration GAP_FOR_NEWS = Duration.ofSeconds(5);
    private static final Duration GAP_OTHERWISE = Duration.ofMinutes(5);

    private final Api api;
    private final String namespace;
    private final String name;
    private final BooleanSupplier rolloutUnderWay;
    private Instant attempted = Instant.EPOCH;
    private String lastFault = "";

    public PoolMemoryMap(Api api, String namespace, String name) {
        this(api, namespace, name, () -> false);
    }

    /**
     * For a replica of a Deployment, which migrates nothing while its rollout is under way. One pod's two calls may go to different replicas,
     * and one that could no longer read the memory would leave out a toleration that the other requires.
     */
    public PoolMemoryMap(Api api, String namespace, String name, BooleanSupplier rolloutUnderWay) {
        this.api = api;
        this.namespace = namespace;
        this.name = name;
        this.rolloutUnderWay = rolloutUnderWay;
    }

    /** Those in the webhook's namespace. */
    public static List<PoolMemoryMap> find(Api api, String namespace) {
        List<PoolMemoryMap> found = new ArrayList<>();
        Listing.of(api, StoredPools.KIND.query().in(namespace)).orElseThrow().list(map -> {
            if (map.get("data", MemoryFormat.KEY).isPresent()) {
                found.add(
                        new PoolMemoryMap(api, map.get("metadata", "namespace").text(), WatchedKind.nameOf(map)));
            }
        });
        return found;
    }

    public Query query() {
        return StoredPools.KIND.query().in(namespace).where("metadata.name=" + name);
    }

    public synchronized void saveIfDue(PoolMemory memory, Instant now) {
        Duration gap = memory.urgency() == PoolMemory.Urgency.SOON ? GAP_FOR_NEWS : GAP_OTHERWISE;
        // In either direction, since a clock may be set back.
        if (Duration.between(attempted, now).abs().compareTo(gap) >= 0 && save(memory)) {
            attempted = now;
        }
    }

    /** Returns whether there was anything to save. A failure is logged, and the templates are kept for the next time. */
    public synchronized boolean save(PoolMemory memory) {
        if (memory.urgency() == PoolMemory.Urgency.NONE) {
            return false;
        }
        try {
            update(memory::mergedInto);
            lastFault = "";
        } catch (ApiException | InputException e) {
            if (!lastFault.equals(e.getMessage())) {
                LOG.atError().addKeyValue("cause", e.getMessage()).log("pool memory not saved");
            }
            lastFault = String.valueOf(e.getMessage());
        }
        return true;
    }

    /** Returns the zones in which the pool was remembered. */
    public List<String> forget(String pool, Predicate<String> zone) {
        Predicate<RememberedTemplate> named =
                rememberedTemplate -> rememberedTemplate.template().pool().equals(pool)
                        && zone.test(rememberedTemplate.template().zone());
        Predicate<PoolRecord> whole = record -> record.pool().equals(pool) && zone.test("");
        RememberedPools before = update(stored -> stored.keeping(named.negate(), whole.negate()));
        List<String> zones = before.everyTemplate()
                .filter(named)
                .map(rememberedTemplate -> rememberedTemplate.template().zone())
                .distinct()
                .toList();
        return zones.isEmpty() && before.pools().stream().anyMatch(whole) ? List.of("") : zones;
    }

    /** Returns what was stored before. What cannot be parsed is never overwritten. */
    private RememberedPools update(UnaryOperator<RememberedPools> change) {
        AtomicReference<RememberedPools> found = new AtomicReference<>();
        try {
            OurObjects.update(api, "/api/v1/namespaces/" + namespace + "/configmaps/" + name, map -> {
                Optional<StoredPools> stored = map.flatMap(MemoryFormat::read);
                RememberedPools before = stored.map(StoredPools::pools).orElse(RememberedPools.EMPTY);
                found.set(before);
                boolean migrates = stored.filter(StoredPools::outdated).isPresent();
                if (migrates && rolloutUnderWay.getAsBoolean()) {
                    return Optional.empty();
                }
                RememberedPools after = change.apply(before);
                ObjectNode write = Json.MAPPER.valueToTree(new ConfigMapBuilder()
                        .withMetadata(OurObjects.metadata(name, map))
                        .addToData(MemoryFormat.KEY, MemoryFormat.write(after))
                        .build());
                if (map.isPresent()) {
                    write.withObjectProperty("data").putNull(MemoryFormat.V1_DETAILS_KEY);
                }
                return Optional.of(write).filter(unused -> map.isEmpty() || !after.equals(before) || migrates);
            });
        } catch (InputException e) {
            throw e.in("ConfigMap " + namespace + "/" + name);
        }
        return requireNonNull(found.get());
    }
}
