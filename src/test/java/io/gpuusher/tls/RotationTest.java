package io.gpuusher.tls;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.input.InputException;
import io.gpuusher.support.TestClock;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two replicas and one bundle, on a clock of our own. */
class RotationTest {
    private static final Duration OVERLAP = Duration.ofMinutes(10);
    private static final Duration YEAR = Duration.ofDays(365);

    private final TestClock clock = new TestClock();
    private Authority authority = Authority.create(clock.instant(), YEAR);
    private List<X509Certificate> bundle = List.of();
    private final Bundles shared = change -> {
        bundle = change.apply(bundle);
        return List.of(bundle);
    };
    private final Rotation first = replica(() -> authority);
    private final Rotation second = replica(() -> authority);

    private Rotation replica(Supplier<Authority> source) {
        return new Rotation(
                new Issuer(source, List.of("localhost"), Duration.ofHours(3), clock), shared, OVERLAP, clock);
    }

    private static Identity serving(Rotation replica) {
        return replica.key().current().orElseThrow();
    }

    /** After every step, each replica must be trusted by the bundle, and by the one that a slow API server still holds. */
    private void pass(Duration time, Duration step, Rotation... polling) {
        for (Instant end = clock.instant().plus(time); clock.instant().isBefore(end); clock.advance(step)) {
            List<X509Certificate> lagging = bundle;
            Stream.of(polling).forEach(Rotation::poll);
            assertThat(List.of(serving(first), serving(second)))
                    .allMatch(identity -> identity.isValidAt(clock.instant())
                            && identity.isTrustedBy(bundle)
                            && identity.isTrustedBy(lagging));
        }
    }

    @BeforeEach
    void start() {
        assertThat(first.notReadyReason()).isPresent();
        first.poll();
        second.poll();
        assertThat(first.notReadyReason()).isEmpty();
    }

    @Test
    void renewsALeafAtTwoThirdsOfItsLife() {
        Identity original = serving(first);
        pass(Duration.ofMinutes(119), Duration.ofMinutes(1), first, second);
        assertThat(serving(first)).isEqualTo(original);
        pass(Duration.ofMinutes(4), Duration.ofMinutes(1), first, second);
        assertThat(serving(first).expiry()).isAfter(original.expiry());
    }

    @Test
    void trustsThenSwitchesThenDrops() {
        authority = Authority.create(clock.instant(), YEAR);
        pass(Duration.ofMinutes(1), Duration.ofSeconds(2), first);
        assertThat(bundle).hasSize(2);
        assertThat(serving(first).roots())
                .isEqualTo(authority.own().chain())
                .isNotEqualTo(serving(second).roots());
        pass(OVERLAP.plusMinutes(2), Duration.ofSeconds(20), first, second);
        assertThat(bundle).isEqualTo(authority.own().chain());
    }

    @Test
    void repairsAWipedBundle() {
        bundle = List.of();
        second.poll();
        assertThat(serving(first).isTrustedBy(bundle)).isTrue();
    }

    @Test
    void isNotReadyWhileSomeoneElsesBundleLacksIt() {
        Identity foreign = Authority.create(clock.instant(), YEAR).issue(List.of("localhost"), clock.instant(), YEAR);
        Rotation replica =
                new Rotation(() -> new Identity(foreign.chain(), foreign.key(), List.of()), shared, OVERLAP, clock);
        replica.poll();
        assertThat(replica.notReadyReason())
                .hasValueSatisfying(reason -> assertThat(reason).contains("caBundle"));
        bundle = foreign.roots();
        replica.poll();
        assertThat(replica.notReadyReason()).isEmpty();
    }

    @Test
    void goesUnreadyWhenItsCertificateExpires() {
        clock.advance(Duration.ofHours(4));
        assertThat(first.notReadyReason()).hasValue("no valid certificate");
    }

    @Test
    void renewsItsLeafWhileTheSecretCannotBeRead() {
        AtomicBoolean broken = new AtomicBoolean();
        Rotation replica = replica(() -> {
            if (broken.getAndSet(true)) {
                throw new InputException("damaged");
            }
            return authority;
        });
        for (int minutes = 0; minutes < 600; minutes += 10) {
            replica.poll();
            assertThat(replica.notReadyReason()).isEmpty();
            clock.advance(Duration.ofMinutes(10));
        }
    }
}
