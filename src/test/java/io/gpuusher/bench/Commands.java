package io.gpuusher.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.input.Json;
import io.gpuusher.input.YamlWriter;
import io.gpuusher.support.RealCluster;
import io.gpuusher.support.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** How the time and memory of {@code check} and {@code audit} grow with their input. */
final class Commands {
    private Commands() {}

    static void measure(JsonNode pod) throws IOException, InterruptedException {
        Path nodes = Files.writeString(
                Subject.WORK.resolve("nodes.json"),
                Json.array()
                        .addAll(IntStream.range(0, 60).mapToObj(Fleet::node).toList())
                        .toString());
        prepare("check", "--cluster", "examples/cluster.yaml", "-f", "examples/tasks");
        for (int count : List.of(1_000, 10_000)) {
            Path pods = Files.write(
                    Subject.WORK.resolve("pods.yaml"),
                    IntStream.range(0, count)
                            .mapToObj(at -> {
                                ObjectNode named = (ObjectNode) pod.deepCopy();
                                named.withObject("/metadata").put("name", "pod-" + at);
                                return YamlWriter.write(named)
                                        .replace("us-east1-b", at % 4 == 0 ? "us-east1-d" : "us-east1-b");
                            })
                            .toList());
            time("check, " + count + " pods", 1, "check", "--cluster", nodes.toString(), "-f", pods.toString());
            time("audit, " + count + " pods", 1, "audit", "--cluster", nodes.toString(), "--cluster", pods.toString());
        }
    }

    /** {@code explain} on the live cluster, by this tree's launcher and by each other commit's, in turns. */
    static void compare(RealCluster cluster) throws IOException, InterruptedException {
        ObjectNode pod = Yaml.pod("nvidia.com/gpu: 1", "tolerations: [{operator: Exists}]");
        cluster.create(pod);
        List<String> launchers = List.of(System.getenv("BENCH_LAUNCHERS").split(" "));
        double[][] seconds = new double[launchers.size()][10];
        for (int turn = 0; turn < 10; turn++) {
            for (int at = 0; at < launchers.size(); at++) {
                seconds[at][turn] = run(
                                List.of(
                                        "taskset",
                                        "-c",
                                        "0,1",
                                        launchers.get(at),
                                        "explain",
                                        "p",
                                        "--kubeconfig",
                                        cluster.kubeconfig()),
                                0)
                        .seconds;
            }
        }
        Benchmark.report(
                "explain at 60 nodes: first run, s",
                "%s",
                Stream.of(seconds).map(each -> Double.toString(each[0])).collect(Collectors.joining(" ")));
        Benchmark.report(
                "explain at 60 nodes: later runs, s",
                "%s",
                Stream.of(seconds)
                        .map(each -> Double.toString(Benchmark.percentile(Arrays.copyOfRange(each, 1, 10), 50)))
                        .collect(Collectors.joining(" ")));
        cluster.delete("/api/v1/namespaces/default/pods");
    }

    private record Cost(double seconds, long mebibytes) {}

    private static Cost run(List<String> command, int status) throws IOException, InterruptedException {
        Path measured = Subject.WORK.resolve("measured");
        ProcessBuilder timed = new ProcessBuilder(
                Stream.concat(Stream.of("time", "-q", "-f", "%e %M", "-o", measured.toString()), command.stream())
                        .toList());
        timed.environment().put("XDG_CACHE_HOME", Subject.WORK.resolve("cache").toString());
        assertThat(timed.redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor())
                .as("%s", command)
                .isEqualTo(status);
        String[] figures = Files.readString(measured).strip().split(" ", -1);
        return new Cost(Double.parseDouble(figures[0]), Long.parseLong(figures[1]) / 1024);
    }

    /** On the first core. */
    static void time(String name, int status, String... args) throws IOException, InterruptedException {
        Cost cost = run(onFirstCore(args), status);
        Benchmark.report(name, "%.1f s, %d MiB", cost.seconds, cost.mebibytes);
    }

    /** The first run makes the class cache, and is not timed. */
    static void prepare(String... args) throws IOException, InterruptedException {
        run(onFirstCore(args), 0);
    }

    private static List<String> onFirstCore(String... args) {
        return Stream.concat(Stream.of("taskset", "-c", "0", "bin/gpu-usher"), Stream.of(args))
                .toList();
    }
}
