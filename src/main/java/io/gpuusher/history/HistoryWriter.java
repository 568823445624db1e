package io.gpuusher.history;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import io.gpuusher.input.InputException;
import io.gpuusher.kube.ApiException;
import io.gpuusher.usage.ObjectRef;
import io.gpuusher.usage.Owners;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Merges one replica's backlog into the stored history, exactly once. A batch is sent again, unchanged, until the API server has confirmed it. */
public final class HistoryWriter {
    public static final Duration EVERY = Duration.ofSeconds(3);
    private static final Logger LOG = LoggerFactory.getLogger(HistoryWriter.class);
    private static final Duration BETWEEN_SWEEPS = Duration.ofHours(1);
    private static final Duration WRITERS_KEPT = Duration.ofDays(2);
    private static final Duration RETRIES_AT_EXIT = Duration.ofSeconds(8);

    /** Anyone can make up owners, so looking them up may not hold the others' records back. */
    private static final Duration LOOKUPS = Duration.ofSeconds(2);

    private record Batch(long number, Ledger ledger) {}

    private final String writer = UUID.randomUUID().toString();
    private final Backlog backlog;
    private final HistoryMaps maps;
    private final Owners owners;
    private final Supplier<Duration> keep;
    private final InstantSource clock;
    private final Map<Integer, Batch> unconfirmed = new HashMap<>();
    private final Map<Integer, String> faults = new ConcurrentHashMap<>();

    /** The shards whose last write failed for a reason that waiting will not mend. */
    private final Set<Integer> refused = new HashSet<>();

    private long batches;
    private Instant swept;

    public HistoryWriter(
            Backlog backlog, HistoryMaps maps, Owners owners, Supplier<Duration> keep, InstantSource clock) {
        this.backlog = backlog;
        this.maps = maps;
        this.owners = owners;
        this.keep = keep;
        this.clock = clock;
        swept = clock.instant();
    }

    /** How many of the ConfigMaps could not be written at the last attempt. */
    public int unwritable() {
        return faults.size();
    }

    /** Once an hour it also removes what has expired from the shards that get nothing new. */
    public synchronized void flush() {
        Instant now = clock.instant();
        boolean sweep = Duration.between(swept, now).abs().compareTo(BETWEEN_SWEEPS) >= 0;
        swept = sweep ? now : swept;
        Owners inTime = (namespace, object) ->
                clock.instant().isAfter(now.plus(LOOKUPS)) ? Optional.empty() : ownerOf(namespace, object);
        for (int shard = 0; shard < Shard.COUNT; shard++) {
            int number = shard;
            if (unconfirmed.containsKey(shard) && !write(shard)) {
                continue;
            }
            Ledger fresh = backlog.take(namespace -> Shard.of(namespace) == number, inTime);
            if (sweep || !fresh.equals(Ledger.EMPTY)) {
                unconfirmed.put(shard, new Batch(++batches, fresh));
                write(shard);
            }
        }
    }

    /** The API server may be restarting too. */
    public synchronized void flushAtExit() {
        Instant deadline = clock.instant().plus(RETRIES_AT_EXIT);
        for (flush();
                !unconfirmed.keySet().stream().allMatch(refused::contains)
                        && clock.instant().isBefore(deadline);
                flush()) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(500));
        }
    }

    private Optional<ObjectRef> ownerOf(String namespace, ObjectRef object) {
        try {
            return owners.of(namespace, object);
        } catch (ApiException unanswered) {
            return Optional.empty();
        }
    }

    private boolean write(int shard) {
        try {
            refused.remove(shard);
            maps.update(shard, stored -> merged(stored, requireNonNull(unconfirmed.get(shard))));
            unconfirmed.remove(shard);
            faults.remove(shard);
            return true;
        } catch (ApiException | InputException e) {
            if (!(e instanceof ApiException answer) || answer.isForbidden() || answer.status() == 404) {
                refused.add(shard);
            }
            String cause = String.valueOf(e.getMessage());
            if (!cause.equals(faults.put(shard, cause))) {
                LOG.atError().addKeyValue("cause", cause).log("history not saved");
            }
            return false;
        }
    }

    private Shard merged(Shard stored, Batch batch) {
        Instant now = clock.instant();
        Shard.Written last = stored.writers().get(writer);
        if (last != null && last.batch() >= batch.number) {
            return stored;
        }
        Map<String, Shard.Written> writers = new HashMap<>(Maps.filterValues(
                stored.writers(), each -> each.time().plus(WRITERS_KEPT).isAfter(now)));
        if (!batch.ledger.equals(Ledger.EMPTY)) {
            writers.put(writer, new Shard.Written(batch.number, now));
        }
        return new Shard(
                Rationing.fit(
                        stored.ledger()
                                .plus(batch.ledger)
                                .since(now.minus(keep.get()))
                                .compacted(now),
                        batch.ledger.namespaces()),
                writers);
    }
}
