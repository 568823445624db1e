package io.gpuusher.kube;

import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a listener in step with a query, and tells it whenever that is in doubt.
 *
 * <p>An informer's endless watch looks the same when nothing changes and when its connection is dead. Ours are short and resume
 * where the last one ended, so a stall shows within one watch, and nothing is listed again unless the server asks for it.
 */
public final class Reflector implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(Reflector.class);
    private static final Duration CATCH_UP = Duration.ofSeconds(1);

    public interface Listener {
        void listStarts();

        void changed(Field object);

        /** In place of {@link #changed}, for an object that is past our limits. It has little more than its name. */
        void unreadable(Field object, InputException fault);

        void deleted(Field object);

        /** Every change up to this resource version has been reported. */
        default void reached(long resourceVersion) {}
        /** Whatever was not reported since {@link #listStarts} is gone. */
        void listEnds(boolean typeIsServed);

        void inTouch();

        void outOfTouch(ApiException fault);
    }

    /** The pause is between looks for a type that is not installed, and the longest between attempts. */
    public record Pace(Duration watch, Duration grace, Duration pause) {
        public static final Pace USUAL =
                new Pace(Duration.ofSeconds(20), Duration.ofSeconds(10), Duration.ofSeconds(5));

        /** For what alone cannot make a pod runnable, where a stall may take longer to show. */
        public Pace relaxed() {
            return new Pace(watch.multipliedBy(3), grace, pause);
        }
    }

    private final Api api;
    private final Query query;
    private final Listener listener;
    private final Pace pace;
    private final Semaphore wakeUps = new Semaphore(0);
    private volatile Optional<Listing> listing = Optional.empty();
    private int failures;
    private boolean absent;

    public Reflector(Api api, Query query, Listener listener, Pace pace) {
        this.api = api;
        this.query = query;
        this.listener = listener;
        this.pace = pace;
    }

    /** Runs until interrupted. */
    @Override
    public void run() {
        try {
            while (true) {
                if (wakeUps.tryAcquire(advance().toMillis(), TimeUnit.MILLISECONDS)) {
                    wakeUps.drainPermits();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Lists if it must and watches if it can, once. Returns how long to wait before the next time. */
    public Duration advance() {
        try {
            boolean watched = listing.isPresent();
            if (watched) {
                listing.get().watch(failures > 0 ? CATCH_UP : pace.watch(), pace.grace(), listener);
            } else if (!absent
                    || api.discovery()
                            .mayServe(query, pace.pause().multipliedBy(9).dividedBy(10))) {
                list();
            }
            if (failures > 0) {
                LOG.atInfo().addKeyValue("resource", query.resource()).log("in touch again");
            }
            failures = 0;
            listener.inTouch();
            // A server that ends every watch at once must not make us spin.
            return listing.isEmpty() ? pace.pause() : Duration.ofMillis(watched ? 50 : 0);
        } catch (ApiException e) {
            return failed(e);
        } catch (RuntimeException e) {
            listing = Optional.empty();
            return failed(ApiException.unanswered(e));
        }
    }

    private void list() {
        Optional<Listing> found = Listing.of(api, query);
        listener.listStarts();
        found.ifPresent(objects -> objects.list(listener::changed, listener::unreadable));
        listing = found;
        listener.listEnds(found.isPresent());
        found.ifPresent(objects -> listener.reached(objects.version()));
        absent = found.isEmpty();
    }

    private Duration failed(ApiException fault) {
        // Our position is too old (410), ahead of a restored server's (504), or in a type that was removed (404).
        if (Set.of(404, 410, 504).contains(fault.status())) {
            listing = Optional.empty();
        }
        listener.outOfTouch(fault);
        if (failures++ == 0 && !Thread.currentThread().isInterrupted()) {
            LOG.atWarn()
                    .addKeyValue("resource", query.resource())
                    .addKeyValue("cause", fault.reason())
                    .log("out of touch");
        }
        long backoff = Math.min(pace.pause().toMillis(), 100L << Math.min(failures, 10));
        return fault.retryAfter().plusMillis(ThreadLocalRandom.current().nextLong(backoff / 2, backoff + 1));
    }

    /** Absent while the type is not served, or has yet to be listed. */
    public Optional<Listing> listing() {
        return listing;
    }

    public Query query() {
        return query;
    }

    /** Ends its pause, for when its type has just been installed. */
    public void wake() {
        wakeUps.release();
    }
}
