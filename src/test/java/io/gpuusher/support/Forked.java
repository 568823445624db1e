package io.gpuusher.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.cli.Main;
import io.gpuusher.input.Limits;
import io.gpuusher.input.Pem;
import io.gpuusher.input.TextFile;
import io.gpuusher.tls.Authority;
import io.gpuusher.tls.Identity;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetClientOptions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The real service as a process of its own, with the image's JVM settings and the chart's memory limit. */
public final class Forked extends Webhook {
    private final Path log;
    private final Process process;
    private final List<X509Certificate> roots;

    /** @param folder for its files; classes found there come before the product's own */
    public Forked(Vertx vertx, Path folder, String... flags) throws IOException {
        Instant now = Instant.now();
        Identity identity =
                Authority.create(now, Duration.ofDays(1)).issue(List.of("127.0.0.1"), now, Duration.ofDays(1));
        // Some of the settings are unknown to Java 17.
        Path options = Files.write(
                folder.resolve("jvm.options"),
                Files.readAllLines(Path.of("bin/jvm.options")).stream()
                        .filter(line -> line.matches("-[XD].*") && !line.contains("MemLimit"))
                        .toList());
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + options,
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:MaxRAM=256m",
                "-cp",
                folder + File.pathSeparator + System.getProperty("java.class.path"),
                Main.class.getName(),
                "serve",
                "--tls-cert",
                Files.writeString(folder.resolve("tls.crt"), Pem.write(identity.chain()))
                        .toString(),
                "--tls-key",
                Files.writeString(folder.resolve("tls.key"), Pem.write(identity.key()))
                        .toString()));
        command.addAll(LOOPBACK);
        command.addAll(List.of(flags));
        log = folder.resolve("log");
        process = new ProcessBuilder(command)
                .redirectOutput(log.toFile())
                .redirectError(folder.resolve("errors").toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        roots = identity.roots();
        connect(vertx, roots);
    }

    public Process process() {
        return process;
    }

    public NetClient rawClient(Vertx vertx) {
        return vertx.createNetClient(new NetClientOptions()
                .setSsl(true)
                .setHostnameVerificationAlgorithm("HTTPS")
                .setSslEngineOptions(trusting("").getSslEngineOptions())
                .setTrustOptions(trusting(Pem.write(roots)).getTrustOptions()));
    }

    @Override
    protected String log() {
        assertThat(process.isAlive() || process.exitValue() == 0)
                .as(() -> TextFile.read(log.resolveSibling("errors"), Limits.FILE_BYTES))
                .isTrue();
        return TextFile.read(log, Limits.FILE_BYTES);
    }

    @Override
    public void close() {
        super.close();
        process.destroyForcibly().onExit().join();
    }
}
