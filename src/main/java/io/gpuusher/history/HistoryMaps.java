package io.gpuusher.history;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.OurObjects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The ConfigMaps that hold the history. Every write starts from what is stored, and what cannot be read is never overwritten.
 *
 * @param prefix of their names, which end in their numbers
 */
public record HistoryMaps(Api api, String namespace, String prefix) {
    public static final String DEFAULT_PREFIX = "gpu-usher-history";
    private static final String KEY = "history.json";

    /** Hands over each shard that exists, and a fault for each that cannot be read. */
    public void read(Predicate<String> wanted, Consumer<Ledger> sink, Consumer<InputException> unreadable) {
        for (int shard = 0; shard < Shard.COUNT; shard++) {
            try {
                api.get(path(shard))
                        .map(HistoryMaps::parse)
                        .ifPresent(stored -> sink.accept(stored.ledger().in(wanted)));
            } catch (InputException e) {
                unreadable.accept(e.in(describe(shard)));
            }
        }
    }

    private static Shard parse(Field map) {
        Field text = map.get("data", KEY);
        if (!text.isPresent()) {
            throw text.fault("is missing");
        }
        return Shard.read(text.text());
    }

    void update(int shard, UnaryOperator<Shard> change) {
        try {
            OurObjects.update(api, path(shard), map -> {
                Shard before = map.map(HistoryMaps::parse).orElse(Shard.EMPTY);
                String after = change.apply(before).write();
                // Another label than the release's, since the commands list all that has that one.
                return Optional.of(new ConfigMapBuilder()
                                .withNewMetadataLike(OurObjects.metadata(prefix + "-" + shard, map))
                                .addToLabels(OurObjects.LABEL, DEFAULT_PREFIX)
                                .endMetadata()
                                .addToData(KEY, after)
                                .build())
                        .filter(unused -> !after.equals(before.write()));
            });
        } catch (InputException e) {
            throw e.in(describe(shard));
        }
    }

    private String path(int shard) {
        return "/api/v1/namespaces/" + namespace + "/configmaps/" + prefix + "-" + shard;
    }

    private String describe(int shard) {
        return "ConfigMap " + namespace + "/" + prefix + "-" + shard;
    }
}
