package io.gpuusher.cluster;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A read that runs once at a time. All who ask share the next run that starts after they have asked, so none gets an answer from before. */
final class SharedRead<T> {
    private final Supplier<T> read;
    private final Executor executor;
    private CompletableFuture<?> running = CompletableFuture.completedFuture(null);
    private @Nullable CompletableFuture<T> next;

    SharedRead(Supplier<T> read, Executor executor) {
        this.read = read;
        this.executor = executor;
    }

    synchronized CompletableFuture<T> next() {
        if (next == null) {
            next = running.handleAsync(
                    (result, fault) -> {
                        start();
                        return read.get();
                    },
                    executor);
        }
        return next;
    }

    private synchronized void start() {
        running = requireNonNull(next);
        next = null;
    }
}
