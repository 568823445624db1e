package io.gpuusher.server;

import io.gpuusher.admission.Triage;
import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.ReviewReader;
import io.gpuusher.config.Policy;
import io.gpuusher.input.InputException;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.Snapshot;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.internal.buffer.BufferInternal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Chooses where and when a review is answered: on the event loop if that is quick, and otherwise on one worker. */
final class Dispatcher {
    private static final long POLL_MILLIS = 5;

    private final Vertx vertx;
    private final Supplier<Snapshot> snapshots;
    private final Duration patience;
    private final WorkerExecutor worker;

    /** A review waits as long as the patience for its namespace and its claims to reach the cache. */
    Dispatcher(Vertx vertx, Supplier<Snapshot> snapshots, Duration patience) {
        this.vertx = vertx;
        this.snapshots = snapshots;
        this.patience = patience;
        // One at a time, which bounds the memory that costly reviews take.
        worker = vertx.createSharedWorkerExecutor("costly-reviews", 1);
    }

    Future<Buffer> answer(Buffer body, BooleanSupplier abandoned, BiFunction<Review, Snapshot, Buffer> webhook) {
        return new Call(body, abandoned, webhook).attempt(body.length() <= BodyBudget.SMALL, !patience.isZero());
    }

    /** Only the body is held between attempts, because only that is charged to the {@link BodyBudget}. */
    private final class Call {
        private final Buffer body;
        private final BooleanSupplier abandoned;
        private final BiFunction<Review, Snapshot, Buffer> webhook;

        Call(Buffer body, BooleanSupplier abandoned, BiFunction<Review, Snapshot, Buffer> webhook) {
            this.body = body;
            this.abandoned = abandoned;
            this.webhook = webhook;
        }

        Future<Buffer> attempt(boolean onLoop, boolean mayWait) {
            return onLoop
                    ? queued(body).compose(unused -> judge(true, mayWait))
                    : worker.executeBlocking(() -> judge(false, mayWait), false).compose(Objects::requireNonNull);
        }

        private Future<Buffer> judge(boolean onLoop, boolean mayWait) {
            if (abandoned.getAsBoolean()) {
                return Future.succeededFuture(Buffer.buffer());
            }
            Snapshot snapshot = snapshots.get();
            // A view, since a copy of the largest body would be a tenth of the heap.
            ByteBuffer bytes = ((BufferInternal) body).getByteBuf().nioBuffer();
            try {
                return judge(bytes, snapshot, onLoop, mayWait);
            } catch (InputException fault) {
                return queued(webhook.apply(ReviewReader.withoutObject(bytes, fault), snapshot));
            }
        }

        private Future<Buffer> judge(ByteBuffer bytes, Snapshot snapshot, boolean onLoop, boolean mayWait) {
            Review review =
                    ReviewReader.read(bytes, snapshot.config().policy().guards().visibleDevices() != Policy.Guard.OFF);
            if (mayWait && snapshot.inventory().blindSpots().isEmpty()) {
                Predicate<Inventory> known = Triage.isKnown(review);
                if (!known.test(snapshot.inventory())) {
                    return until(known, System.nanoTime() + patience.toNanos())
                            .compose(unused -> attempt(onLoop, false));
                }
            }
            return onLoop && !Triage.isQuick(review, snapshot.inventory())
                    ? attempt(false, false)
                    : queued(webhook.apply(review, snapshot));
        }
    }

    private Future<Void> until(Predicate<Inventory> known, long deadline) {
        return vertx.timer(POLL_MILLIS)
                .compose(unused -> known.test(snapshots.get().inventory()) || System.nanoTime() - deadline > 0
                        ? Future.succeededFuture()
                        : until(known, deadline));
    }

    /** Under load the loop then reads all waiting requests, decides all, and answers all, which keeps each stage's code in the processor's caches. */
    private Future<Buffer> queued(Buffer value) {
        return Future.future(later -> vertx.runOnContext(unused -> later.complete(value)));
    }
}
