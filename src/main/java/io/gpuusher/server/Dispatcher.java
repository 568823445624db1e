package io.gpuusher.server;

import io.gpuusher.admission.Admission;
import io.gpuusher.admission.Caller;
import io.gpuusher.admission.Judgement;
import io.gpuusher.admission.json.ReviewReader;
import io.gpuusher.input.BusyTimer;
import io.gpuusher.inventory.Basis;
import io.gpuusher.inventory.Snapshot;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.internal.buffer.BufferInternal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Chooses where and when a review is answered: on the event loop if that is quick, and otherwise on one worker; at once if it is a plain yes,
 * and otherwise when the inventory has caught up.
 */
final class Dispatcher {
    private static final List<String> UNCONFIRMED =
            List.of("the API server did not confirm in time that gpu-usher's view of the cluster is current");

    /** What is known of whether the inventory is current. */
    private enum Freshness {
        UNCHECKED,
        CONFIRMED,
        UNCONFIRMED
    }

    /**
     * One review to answer.
     *
     * @param timeout how long it may wait for the inventory
     * @param respond records the final judgement, and writes the response
     */
    record Call(
            Buffer body,
            Caller caller,
            Duration timeout,
            BooleanSupplier abandoned,
            Function<Judgement, Buffer> respond) {}

    private final Vertx vertx;
    private final Supplier<Snapshot> snapshots;
    private final Optional<Function<Basis, CompletionStage<Boolean>>> catchUp;
    private final WorkerExecutor worker;
    private final BusyTimer judging = new BusyTimer();

    /** @param catchUp brings the snapshots up to date, and says whether it could; absent if the cluster comes from files */
    Dispatcher(Vertx vertx, Supplier<Snapshot> snapshots, Optional<Function<Basis, CompletionStage<Boolean>>> catchUp) {
        this.vertx = vertx;
        this.snapshots = snapshots;
        this.catchUp = catchUp;
        // One at a time, which bounds the memory that costly reviews take.
        worker = vertx.createSharedWorkerExecutor("costly-reviews", 1);
    }

    /** How long the worker has been at its current review. */
    Duration judgingFor() {
        return judging.busyFor();
    }

    Future<Buffer> answer(Call call) {
        return attempt(call, catchUp.isPresent() ? Freshness.UNCHECKED : Freshness.CONFIRMED);
    }

    /** Only the body is held between attempts, because only that is charged to the {@link BodyBudget}. */
    private Future<Buffer> attempt(Call call, Freshness freshness) {
        if (call.body.length() > BodyBudget.SMALL) {
            return onWorker(call, freshness);
        }
        return queued(call)
                .map(unused -> read(call, freshness))
                .compose(admission -> admission.isQuick()
                        ? queued(admission)
                                .compose(unused -> judge(call, admission, freshness))
                                .compose(this::queued)
                        : onWorker(call, freshness));
    }

    /**
     * Puts the next stage at the end of the event loop's queue. Under load the loop then parses all waiting requests, judges all and answers all,
     * which keeps each stage's code in the processor's caches. That gives a quarter more reviews a second.
     */
    private <T> Future<T> queued(T value) {
        return Future.future(later -> vertx.runOnContext(unused -> later.complete(value)));
    }

    private Future<Buffer> onWorker(Call call, Freshness freshness) {
        return worker.executeBlocking(
                        () -> call.abandoned.getAsBoolean()
                                ? Future.succeededFuture(Buffer.buffer())
                                : judging.time(() -> judge(call, read(call, freshness), freshness)),
                        false)
                .compose(Objects::requireNonNull);
    }

    private Admission read(Call call, Freshness freshness) {
        Snapshot snapshot = snapshots.get();
        if (freshness == Freshness.UNCONFIRMED
                && snapshot.inventory().blindSpots().isEmpty()) {
            snapshot = new Snapshot(snapshot.inventory().withBlindSpots(UNCONFIRMED), snapshot.config());
        }
        // A view, since a copy of the largest body would be a tenth of the heap.
        ByteBuffer bytes = ((BufferInternal) call.body).getByteBuf().nioBuffer();
        return new Admission(ReviewReader.read(bytes, snapshot.config()), snapshot, call.caller);
    }

    private Future<Buffer> judge(Call call, Admission admission, Freshness freshness) {
        Judgement judgement = admission.judge();
        if (freshness != Freshness.UNCHECKED || judgement.basis().isEmpty()) {
            return Future.succeededFuture(call.respond.apply(judgement));
        }
        return Future.fromCompletionStage(
                        catchUp.orElseThrow().apply(judgement.basis().get()), vertx.getOrCreateContext())
                .timeout(call.timeout.toMillis(), TimeUnit.MILLISECONDS)
                .otherwise(false)
                .compose(current -> call.abandoned.getAsBoolean()
                        ? Future.succeededFuture(Buffer.buffer())
                        : attempt(call, current ? Freshness.CONFIRMED : Freshness.UNCONFIRMED));
    }
}
