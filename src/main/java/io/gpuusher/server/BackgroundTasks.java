package io.gpuusher.server;

import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Recurring work. There is a thread for each task, so that a slow API server delays no other. */
final class BackgroundTasks implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BackgroundTasks.class);

    private final ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(0);

    @SuppressWarnings("FutureReturnValueIgnored") // A task logs its own failure, and runs again.
    void every(Duration gap, String name, Runnable task) {
        executor.setCorePoolSize(executor.getCorePoolSize() + 1);
        executor.scheduleWithFixedDelay(() -> attempt(name, task), 0, gap.toMillis(), TimeUnit.MILLISECONDS);
    }

    static void attempt(String name, Runnable task) {
        try {
            task.run();
        } catch (RuntimeException e) {
            LOG.error("{} failed", name, e);
        }
    }

    @Override
    public void close() {
        executor.shutdownNow();
    }
}
