package io.gpuusher.kube;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.client.http.AsyncBody;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A response body as a stream that is fetched only a little ahead of its reader, and that fails once its time is up. */
final class BodyStream extends InputStream implements AsyncBody.Consumer<List<ByteBuffer>> {
    private static final ByteBuffer END = ByteBuffer.allocate(0);

    /** Each request for more wakes the client's thread, so one request asks for several chunks. */
    private static final int CHUNKS_AHEAD = 16;

    private final BlockingQueue<ByteBuffer> chunks = new LinkedBlockingQueue<>();
    private final long deadline;
    private final AtomicInteger awaited = new AtomicInteger();
    private volatile @Nullable AsyncBody body;
    private volatile @Nullable Throwable failure;
    private volatile boolean closed;
    private ByteBuffer chunk = END;
    private boolean ended;

    BodyStream(Duration timeout) {
        deadline = System.nanoTime() + timeout.toNanos();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
    void attach(AsyncBody source) {
        body = source;
        source.done().whenComplete((unused, fault) -> {
            failure = fault;
            chunks.add(END);
        });
        if (closed) {
            source.cancel();
        }
    }

    @Override
    public void consume(List<ByteBuffer> received, AsyncBody source) {
        awaited.decrementAndGet();
        received.stream().filter(ByteBuffer::hasRemaining).forEach(chunks::add);
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (!chunk.hasRemaining() && !ended) {
            chunk = next();
            ended = !chunk.hasRemaining();
        }
        if (ended) {
            Throwable fault = failure;
            if (fault != null) {
                throw ApiException.unanswered(fault);
            }
            return -1;
        }
        int count = Math.min(length, chunk.remaining());
        chunk.get(into, offset, count);
        return count;
    }

    private ByteBuffer next() {
        try {
            if (chunks.isEmpty() && awaited.get() <= 0) {
                awaited.set(CHUNKS_AHEAD);
                for (int asked = 0; asked < CHUNKS_AHEAD; asked++) {
                    requireNonNull(body).consume();
                }
            }
            ByteBuffer next = chunks.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            if (next == null) {
                throw ApiException.unanswered(new TimeoutException());
            }
            return next;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ApiException.unanswered(e);
        }
    }

    @Override
    public void close() {
        closed = true;
        AsyncBody source = body;
        if (source != null && !source.done().isDone()) {
            source.cancel();
        }
    }
}
