package io.gpuusher.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.gpuusher.cli.option.ServeOptions;
import io.gpuusher.kube.Reflector;
import io.gpuusher.server.WebhookServer;
import io.vertx.core.Vertx;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.stream.Stream;

/** The real service, in this process. */
public final class Embedded extends Webhook {
    /** Quick enough that a test need not wait long for a stall to show. */
    private static final Reflector.Pace PACE =
            new Reflector.Pace(Duration.ofSeconds(2), Duration.ofSeconds(4), Duration.ofMillis(500));

    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private final WebhookServer service;

    public Embedded(Vertx vertx, String... flags) {
        service = ServeOptions.of(
                        Stream.concat(LOOPBACK.stream(), Stream.of(flags)).toArray(String[]::new))
                .start(log, PACE);
        connect(vertx, await().pollDelay(Duration.ZERO).until(service::roots, roots -> !roots.isEmpty()));
    }

    public WebhookServer service() {
        return service;
    }

    @Override
    protected String log() {
        return log.toString(UTF_8);
    }

    @Override
    public void close() {
        super.close();
        service.close();
    }
}
