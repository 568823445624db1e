package io.gpuusher.bench;

import io.gpuusher.server.Port;
import io.gpuusher.tls.Bundles;
import io.gpuusher.tls.CertificateFiles;
import io.gpuusher.tls.Rotation;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;

/** Our own server, answering without reading the body: the most that this stack could do. Arguments: certificate, key, port. */
public final class Floor {
    private Floor() {}

    public static void main(String[] args) {
        Rotation rotation = new Rotation(
                new CertificateFiles(Path.of(args[0]), Path.of(args[1]), Optional.empty()),
                Bundles.NONE,
                Duration.ofHours(1),
                Clock.systemUTC());
        rotation.poll();
        Buffer answer = Buffer.buffer(
                "{\"apiVersion\":\"admission.k8s.io/v1\",\"kind\":\"AdmissionReview\",\"response\":{\"uid\":\"uid-1\",\"allowed\":true}}");
        Vertx vertx = Vertx.vertx();
        Port.https(
                vertx,
                "127.0.0.1",
                Integer.parseInt(args[2]),
                rotation.key(),
                request -> request.endHandler(
                        read -> vertx.runOnContext(queued -> request.response().end(answer))));
    }
}
