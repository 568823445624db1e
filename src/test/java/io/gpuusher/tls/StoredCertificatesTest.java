package io.gpuusher.tls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpuusher.input.Field;
import io.gpuusher.input.Json;
import io.gpuusher.input.Pem;
import io.gpuusher.input.TextFile;
import io.gpuusher.support.TestClock;
import io.gpuusher.support.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

class StoredCertificatesTest {
    private final TestClock clock = new TestClock();
    private final Authority authority = Authority.create(clock.instant(), Duration.ofDays(9));

    @TempDir
    Path folder;

    private Identity issue() {
        return authority.issue(List.of("localhost"), clock.instant(), Duration.ofDays(1));
    }

    private CertificateFiles write(String certificate, String key) throws IOException {
        return new CertificateFiles(
                Files.writeString(folder.resolve("tls.crt"), certificate),
                Files.writeString(folder.resolve("tls.key"), key),
                Optional.empty());
    }

    @Test
    void aBadPairKeepsTheLastGoodOne() throws IOException {
        Identity good = issue();
        Identity next = issue();
        Rotation rotation = new Rotation(
                write(Pem.write(good.chain()), Pem.write(good.key())), Bundles.NONE, Duration.ofHours(1), clock);
        rotation.poll();
        for (String key :
                List.of(Pem.write(good.key()), "", Pem.write(next.key()).substring(0, 90))) {
            write(Pem.write(next.chain()), key);
            rotation.poll();
            assertThat(rotation.key().current().orElseThrow().leaf()).isEqualTo(good.leaf());
        }
        write(
                "\uFEFF" + Pem.write(next.chain()).replace("\n", "\r\n"),
                Pem.write(next.key()).replace("\n", "\r\n"));
        rotation.poll();
        assertThat(rotation.key().current().orElseThrow().leaf()).isEqualTo(next.leaf());
    }

    @Test
    void aMismatchNamesBothFilesAndNoKey() throws IOException {
        CertificateFiles files = write(Pem.write(issue().chain()), Pem.write(issue().key()));
        assertThatThrownBy(files::get)
                .hasMessage(folder.resolve("tls.key") + ": is not the key of " + folder.resolve("tls.crt"));
    }

    /** Format version 1, spelt out: every later release must read it. */
    private Field secret(String version) {
        ObjectNode secret = Json.object();
        secret.putObject("data")
                .put("version", base64(version))
                .put("ca.crt", base64(Pem.write(authority.own().chain())))
                .put("ca.key", base64(Pem.write(authority.own().key())));
        return Field.root(secret);
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    @Test
    void readsVersionOneOfTheSecret() {
        assertThat(AuthoritySecret.parse(secret("1")).own().leaf())
                .isEqualTo(authority.own().leaf());
    }

    @Test
    void refusesALaterVersion() {
        assertThatThrownBy(() -> AuthoritySecret.parse(secret("2"))).hasMessageContaining("format version \"2\"");
    }

    /** Made by the released code for this test; the key guards nothing. */
    @Test
    void theReleasedSecretStillSignsAndIsWrittenBackUnchanged() {
        Field released = Field.root(Yaml.parse(TextFile.resource("released/ca-secret.json")));
        Authority stored = AuthoritySecret.parse(released);
        assertThat(stored.issue(List.of("localhost"), clock.instant(), Duration.ofDays(1))
                        .leadsTo(stored.own().chain()))
                .isTrue();
        assertThat(base64(Pem.write(stored.own().chain())))
                .isEqualTo(released.get("data", "ca.crt").text());
        assertThat(base64(Pem.write(stored.own().key())))
                .isEqualTo(released.get("data", "ca.key").text());
    }
}
