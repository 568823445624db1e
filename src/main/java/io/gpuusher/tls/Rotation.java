package io.gpuusher.tls;

import io.gpuusher.input.InputException;
import io.gpuusher.kube.ApiException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Replaces certificates in the order that drops no call: trust the new, switch to it, and only later drop the old. */
public final class Rotation {
    private static final Logger LOG = LoggerFactory.getLogger(Rotation.class);
    /** Time for every API server to notice a new bundle. */
    static final Duration SETTLING = Duration.ofSeconds(5);

    private final Supplier<Identity> source;
    private final Bundles bundles;
    private final Duration overlap;
    private final InstantSource clock;
    private final ServingKey key = new ServingKey();
    private final Map<X509Certificate, Instant> spareSince = new HashMap<>();
    private @Nullable Identity next;
    private @Nullable Instant nextTrustedSince;
    private Set<String> faults = Set.of();
    private volatile boolean trusted;

    /** @param overlap how long a root that we do not need is left in the bundles, since another replica may */
    public Rotation(Supplier<Identity> source, Bundles bundles, Duration overlap, InstantSource clock) {
        this.source = source;
        this.bundles = bundles;
        this.overlap = overlap;
        this.clock = clock;
    }

    public ServingKey key() {
        return key;
    }

    /** Why we should not be sent calls. While the bundles cannot be read, the last reading stands. */
    public Optional<String> notReadyReason() {
        if (key.current()
                .filter(identity -> identity.isValidAt(clock.instant()))
                .isEmpty()) {
            return Optional.of("no valid certificate");
        }
        return trusted ? Optional.empty() : Optional.of("the webhooks' caBundle does not trust the certificate");
    }

    public synchronized void poll() {
        Instant now = clock.instant();
        Set<String> found = new HashSet<>();
        attempt(() -> fetch(now), found);
        Identity offered = next;
        if (offered != null) {
            if (key.current().filter(identity -> identity.isValidAt(now)).isEmpty()) {
                use(offered);
            }
            attempt(() -> advance(offered, now), found);
        }
        found.stream()
                .filter(fault -> !faults.contains(fault))
                .forEach(fault -> LOG.atError()
                        .addKeyValue("cause", fault)
                        .log("certificate trouble; keeping the last good one"));
        faults = found;
    }

    private void fetch(Instant now) {
        Identity offered = source.get();
        if (!offered.isValidAt(now)) {
            throw new InputException("the certificate is valid only from "
                    + offered.leaf().getNotBefore().toInstant() + " to " + offered.expiry());
        }
        if (next == null || !next.roots().equals(offered.roots())) {
            nextTrustedSince = null;
        }
        next = offered;
    }

    private void advance(Identity offered, Instant now) {
        Identity serving = key.current().orElseThrow();
        Set<X509Certificate> needed = new LinkedHashSet<>(serving.roots());
        needed.addAll(offered.roots());
        List<List<X509Certificate>> seen =
                bundles.update(bundle -> needed.isEmpty() ? bundle : revised(bundle, needed, now));
        spareSince
                .keySet()
                .removeIf(root -> needed.contains(root) || seen.stream().noneMatch(bundle -> bundle.contains(root)));
        trusted = seen.stream().allMatch(serving::isTrustedBy);
        if (offered.equals(serving) || !seen.stream().allMatch(offered::isTrustedBy)) {
            nextTrustedSince = null;
            return;
        }
        nextTrustedSince = nextTrustedSince == null ? now : nextTrustedSince;
        if (!trusted || seen.isEmpty() || !now.isBefore(nextTrustedSince.plus(SETTLING))) {
            use(offered);
            trusted = true;
        }
    }

    private List<X509Certificate> revised(List<X509Certificate> bundle, Set<X509Certificate> needed, Instant now) {
        Stream<X509Certificate> kept = bundle.stream()
                .filter(root -> needed.contains(root)
                        || now.isBefore(
                                spareSince.computeIfAbsent(root, unused -> now).plus(overlap)));
        return Stream.concat(kept, needed.stream()).distinct().toList();
    }

    private void use(Identity identity) {
        if (key.current().filter(identity::equals).isEmpty()) {
            key.use(identity);
            LOG.atInfo()
                    .addKeyValue("issuer", identity.leaf().getIssuerX500Principal())
                    .addKeyValue("expires", identity.expiry())
                    .log("serving a new certificate");
        }
    }

    private static void attempt(Runnable step, Set<String> faults) {
        try {
            step.run();
        } catch (ApiException | InputException e) {
            faults.add(String.valueOf(e.getMessage()));
        }
    }

    public int missingConfigurations() {
        return bundles.missing();
    }
}
