package io.gpuusher.cli.option;

import io.gpuusher.input.InputException;
import io.gpuusher.kube.Api;
import io.gpuusher.telemetry.RecordPath;
import io.gpuusher.tls.Authority;
import io.gpuusher.tls.AuthoritySecret;
import io.gpuusher.tls.Bundles;
import io.gpuusher.tls.CertificateFiles;
import io.gpuusher.tls.Issuer;
import io.gpuusher.tls.Rotation;
import io.gpuusher.tls.WebhookBundles;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the serving certificate comes from, and who keeps the API server trusting it. */
final class TlsOptions {
    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description =
                    "A PEM certificate chain, reloaded on change. Without this or --ca-secret, a throwaway one is made for localhost.")
    private @Nullable Path certificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "Its PEM key.")
    private @Nullable Path key;

    @Option(names = "--tls-ca", paramLabel = "FILE", description = "Its CA, to keep in the webhooks' caBundle.")
    private @Nullable Path ca;

    @Option(
            names = "--ca-secret",
            paramLabel = "NAME",
            description = "Sign our own certificate, with a CA that replicas share in this Secret.")
    private @Nullable String secret;

    @Option(
            names = "--tls-name",
            paramLabel = "HOST",
            description = "A name or address for our own certificate. May be repeated.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--webhook-configuration",
            paramLabel = "NAME",
            description = "The webhook configurations whose caBundle must trust the certificate.")
    private @Nullable String webhooks;

    @Option(
            names = "--ca-lifetime",
            paramLabel = "TIME",
            converter = DurationOption.class,
            defaultValue = "365d",
            description = "Default: ${DEFAULT-VALUE}.")
    private Duration caLifetime = Duration.ZERO;

    @Option(
            names = "--leaf-lifetime",
            paramLabel = "TIME",
            converter = DurationOption.class,
            defaultValue = "7d",
            description = "Default: ${DEFAULT-VALUE}.")
    private Duration leafLifetime = Duration.ZERO;

    @Option(
            names = "--ca-overlap",
            paramLabel = "TIME",
            converter = DurationOption.class,
            defaultValue = "1h",
            description = "How long a replaced CA stays trusted. Default: ${DEFAULT-VALUE}.")
    private Duration overlap = Duration.ZERO;

    Rotation rotation(Optional<Api> api, String namespace, InstantSource clock) {
        if ((certificate == null) != (key == null)
                || (ca != null && certificate == null)
                || (secret != null && certificate != null)) {
            throw new InputException("give --tls-cert with --tls-key and perhaps --tls-ca, or else --ca-secret");
        }
        if (Stream.of(caLifetime, leafLifetime, overlap).anyMatch(time -> time.toSeconds() < 20)) {
            throw new InputException("--ca-lifetime, --leaf-lifetime and --ca-overlap must be 20s or more");
        }
        Supplier<Api> live = () -> api.orElseThrow(() ->
                new InputException("--ca-secret and --webhook-configuration need a live cluster, not --cluster files"));
        Bundles bundles = webhooks == null ? Bundles.NONE : new WebhookBundles(live.get(), KubeOptions.name(webhooks));
        if (certificate != null && key != null) {
            CertificateFiles files = new CertificateFiles(certificate, key, Optional.ofNullable(ca));
            // Bad files stop start-up; later they only fail to replace good ones.
            Instant expiry = files.get().expiry();
            if (expiry.isBefore(clock.instant())) {
                throw new InputException("expired on " + expiry).in(certificate.toString());
            }
            return new Rotation(files, bundles, overlap, clock);
        }
        Supplier<Authority> authority = secret == null
                ? throwaway(clock)
                : new AuthoritySecret(live.get(), namespace, KubeOptions.name(secret), caLifetime, clock);
        return new Rotation(
                new Issuer(authority, names.isEmpty() ? List.of("localhost", "127.0.0.1") : names, leafLifetime, clock),
                bundles,
                overlap,
                clock);
    }

    private Supplier<Authority> throwaway(InstantSource clock) {
        Authority authority = Authority.create(clock.instant(), caLifetime);
        return () -> authority;
    }

    RecordPath recordPath(Optional<Api> api) {
        return webhooks == null || api.isEmpty()
                ? RecordPath.none()
                : RecordPath.in(api.get(), KubeOptions.name(webhooks));
    }
}
