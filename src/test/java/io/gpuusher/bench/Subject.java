package io.gpuusher.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.gpuusher.input.Json;
import io.gpuusher.input.Pem;
import io.gpuusher.input.TextFile;
import io.gpuusher.support.RealCluster;
import io.gpuusher.support.Webhook;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The image's own entry point, on the first core and with the chart's memory limit, following the real API server. */
final class Subject extends Webhook {
    static final String ROOT = System.getenv("BENCH_ROOT");
    static final Path WORK = Path.of(System.getenv("E2E_WORK"));
    static final List<String> SPARE_PORTS =
            List.of(System.getenv("BENCH_SPARE_PORTS").split(" "));

    private final Path log = Files.createTempFile(WORK, "webhook", ".log");
    private final Process process;
    private final double secondsToReady;

    Subject(Vertx vertx, RealCluster cluster) throws IOException {
        this(vertx, cluster, ROOT, configured("BENCH_SERVE"));
    }

    private static List<String> configured(String variable) throws IOException {
        Path file = Files.writeString(WORK.resolve("config.yaml"), TextFile.resource("bench/config.yaml"));
        return List.of((System.getenv(variable) + " --config " + file).split(" "));
    }

    static Subject monitor(Vertx vertx, RealCluster cluster) throws IOException {
        return new Subject(
                vertx,
                cluster,
                ROOT,
                List.of("monitor", "-n", "gpu-usher", "--bind", "127.0.0.1", "--health-port", SPARE_PORTS.get(0)));
    }

    /** A second one, which follows a cluster of its own. */
    static Subject beside(Vertx vertx, RealCluster idle) throws IOException {
        return new Subject(vertx, idle, ROOT, configured("BENCH_IDLE_SERVE"));
    }

    /** @param root the files of the image to run */
    Subject(Vertx vertx, RealCluster cluster, String root, List<String> flags) throws IOException {
        String entryPoint = Files.readAllLines(Path.of("Dockerfile")).stream()
                .filter(line -> line.startsWith("ENTRYPOINT"))
                .findFirst()
                .orElseThrow();
        List<String> command = Json.MAPPER
                .readTree(entryPoint.substring(entryPoint.indexOf('[')))
                .valueStream()
                .map(JsonNode::asString)
                .collect(Collectors.toCollection(ArrayList::new));
        boolean monitor = flags.get(0).equals("monitor");
        // As the chart has it, and after the image's own options.
        command.addAll(
                2,
                monitor
                        ? List.of("-XX:MaxRAM=512m", "-XX:MaxRAMPercentage=60", "-XX:MinRAMPercentage=45")
                        : List.of("-XX:MaxRAM=256m"));

        command.addAll(flags);
        long start = System.nanoTime();
        ProcessBuilder server = inImage(command);
        server.environment().put("BENCH_ROOT", root);
        process = server.redirectOutput(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        URI readiness = URI.create("http://127.0.0.1:" + flags.get(flags.indexOf("--health-port") + 1) + "/readyz");
        await().ignoreExceptions()
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(3))
                .until(() -> {
                    try (InputStream answer = readiness
                            .toURL()
                            .openConnection(java.net.Proxy.NO_PROXY)
                            .getInputStream()) {
                        return answer.read() == 'o';
                    }
                });
        secondsToReady = (System.nanoTime() - start) / 1e9;
        connect(
                vertx,
                monitor
                        ? Pem.certificates(
                                Files.readString(Path.of(cluster.kubeconfig()).resolveSibling("certs/apiserver.crt")))
                        : Pem.certificates(new String(
                                Base64.getDecoder()
                                        .decode(cluster.get("/api/v1/namespaces/gpu-usher/secrets/gpu-usher-ca")
                                                .at("/data/ca.crt")
                                                .asString()),
                                UTF_8)));
    }

    static ProcessBuilder inImage(List<String> command) {
        return new ProcessBuilder(Stream.concat(Stream.of("e2e/bench", "--in-image"), command.stream())
                        .toList())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
    }

    double secondsToReady() {
        return secondsToReady;
    }

    /** @param field of /proc/PID/status, such as VmRSS or VmHWM */
    double mebibytes(String field) throws IOException {
        return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
                .filter(line -> line.startsWith(field))
                .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                .sum();
    }

    /** Without the decisions, of which there are millions. */
    @Override
    protected String log() {
        try (Stream<String> lines = Files.lines(log)) {
            return lines.filter(line -> line.endsWith("}") && !line.contains("\"msg\":\"decision\""))
                    .map(line -> line + "\n")
                    .collect(Collectors.joining());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        super.close();
        process.destroyForcibly().onExit().join();
    }
}
