package io.gpuusher.server;

import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Takes a process's parts down, in the reverse of the order in which they were started. */
final class Teardown {
    private final Deque<Runnable> steps = new ConcurrentLinkedDeque<>();

    void push(Runnable step) {
        steps.push(step);
    }

    synchronized void run() {
        while (!steps.isEmpty()) {
            BackgroundTasks.attempt("shutdown", steps.pop());
        }
    }

    boolean runWithin(Duration limit) throws InterruptedException {
        Thread closing = new Thread(this::run, "closing");
        closing.setDaemon(true);
        closing.start();
        closing.join(limit.toMillis());
        return !closing.isAlive();
    }
}
