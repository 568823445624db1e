package io.gpuusher.kube.connect;

import io.fabric8.kubernetes.client.OAuthTokenProvider;
import io.vertx.core.Context;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A bearer token that is fetched anew each minute, since files and plugins rotate theirs. */
final class Token implements OAuthTokenProvider {
    private static final long KEPT_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Supplier<String> source;
    private @Nullable String token;
    private long fetched;

    Token(Supplier<String> source) {
        this.source = source;
    }

    @Override
    public synchronized String getToken() {
        // The client asks again after a 401, on its event loop, where a plugin must not run.
        if (token == null || (System.nanoTime() - fetched > KEPT_NANOS && !Context.isOnEventLoopThread())) {
            token = source.get();
            fetched = System.nanoTime();
        }
        return token;
    }
}
