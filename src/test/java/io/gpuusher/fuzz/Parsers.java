package io.gpuusher.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.ResponseWriter;
import io.gpuusher.admission.Verdict;
import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.ReviewReader;
import io.gpuusher.bench.Fleet;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.importer.Importer;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.input.Limits;
import io.gpuusher.input.TextFile;
import io.gpuusher.input.YamlWriter;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Taint;
import io.gpuusher.support.Cases;
import io.gpuusher.support.Costly;
import io.gpuusher.support.Devices;
import io.gpuusher.support.Door;
import io.gpuusher.support.RandomWorld;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Jazzer's target: each parser either accepts its input or throws an InputException. The first byte picks the parser. */
public final class Parsers {
    private static final Door ADMISSION = new Door(Snapshots.of(
            new RandomWorld(1).objects(), "{inventory: auto, resources: {rename: {nvidia/gpu: nvidia.com/gpu}}}"));

    /** The benchmark's large cluster, with its policy, and devices on some nodes. */
    private static final Door LARGE = new Door(Snapshots.of(
            Stream.concat(
                            IntStream.range(0, 5000).<JsonNode>mapToObj(Fleet::node),
                            Stream.of(Devices.CLASS, Devices.slice("node-1", "T4", 8), Devices.template("T4", 2)))
                    .toList(),
            TextFile.resource("bench/config.yaml")));

    private static final Duration SLOWEST = Duration.ofSeconds(5);
    private static final long MOST_ALLOCATED = 1L << 30;

    private Parsers() {}

    public static void fuzzerTestOneInput(byte[] data) {
        if (data.length == 0) {
            return;
        }
        byte[] input = Arrays.copyOfRange(data, 1, data.length);
        String text = new String(input, UTF_8);
        try {
            switch (data[0]) {
                case 'q' ->
                    Quantity.parse(text)
                            .ifPresent(amount -> assertThat(Quantity.format("memory", amount))
                                    .isNotEmpty());
                case 't' ->
                    Taint.parse(text)
                            .ifPresent(taint ->
                                    assertThat(Taint.parse(taint.toString())).hasValue(taint));
                case 'a' -> annotations(text);
                case 'c' ->
                    ConfigReader.parse(TextFile.read(new ByteArrayInputStream(input), Limits.CONFIG_BYTES), "fuzz");
                case 'm' -> Documents.objects(text, Parsers::manifest);
                case 'l' -> measured(read(input));
                case 'x' -> repeated(input);
                case 's' -> selector(text);
                case 'i' -> imported(text);
                case 'o' -> cluster(text);
                default -> review(read(input));
            }
        } catch (InputException refused) {
            assertThat(refused.reason()).isNotBlank();
        }
    }

    /** A fuzzer seldom grows a list a thousandfold, so the first byte says how often a review's terms, containers and tolerations repeat. */
    private static void repeated(byte[] input) {
        Review review = read(Arrays.copyOfRange(input, Math.min(1, input.length), input.length));
        int times = Byte.toUnsignedInt(input[0]) * Byte.toUnsignedInt(input[0]) / 32;
        for (String key : List.of("nodeSelectorTerms", "containers", "tolerations")) {
            if (review.object().node().findPath(key) instanceof ArrayNode list) {
                ArrayNode once = list.deepCopy();
                while (list.size() < times && !once.isEmpty()) {
                    list.addAll(once);
                }
            }
        }
        measured(read(Webhook.review(review.object().node()).toString().getBytes(UTF_8)));
    }

    private static Review read(byte[] body) {
        return ReviewReader.read(ByteBuffer.wrap(body), ConfigReader.defaults());
    }

    /** Instrumented code is many times slower than the product, so these bounds catch only what grows out of hand. */
    private static void measured(Review review) {
        // The first run also pays for instrumenting the classes that it loads.
        review(LARGE, review);
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long time = threads.getCurrentThreadCpuTime();
        long allocated = threads.getCurrentThreadAllocatedBytes();
        review(LARGE, review);
        assertThat(Duration.ofNanos(threads.getCurrentThreadCpuTime() - time)).isLessThan(SLOWEST);
        assertThat(threads.getCurrentThreadAllocatedBytes() - allocated).isLessThan(MOST_ALLOCATED);
    }

    private static void selector(String text) {
        JsonNode template = Devices.template("T4", 1);
        ((ObjectNode) template.findPath("cel")).put("expression", text);
        review(
                new Door(Snapshots.of(
                        List.of(Devices.CLASS, Devices.node("n"), Devices.slice("n", "T4", 2), template), "")),
                Snapshots.creating(Yaml.pod("", Devices.CLAIMING)));
    }

    private static void imported(String text) {
        Importer importer = new Importer(Snapshots.CATALOG);
        importer.read(text);
        assertThat(YamlWriter.write(Json.MAPPER.valueToTree(importer.findings().configuration())))
                .isNotEmpty();
    }

    /** Any cluster objects, and then the workloads among them. */
    private static void cluster(String text) {
        List<JsonNode> objects = new ArrayList<>();
        Documents.objects(text, object -> objects.add(object.node()));
        Door admission = new Door(Snapshots.of(objects, ""));
        objects.forEach(object -> review(admission, Snapshots.creating(object)));
    }

    private static void annotations(String text) {
        for (String key : List.of(Pod.POOL, Pod.ACCELERATOR, Pod.ZONE, Pod.INJECT, Pod.PLACED)) {
            ObjectNode pod = Yaml.pod("nvidia.com/gpu: 1", "");
            pod.withObject("/metadata/annotations").put(key, text);
            review(Snapshots.creating(pod));
        }
    }

    private static void manifest(Field object) {
        Outcome outcome = ADMISSION.preview(Review.creating(object, "default"));
        assertThat(YamlWriter.write(JsonPatch.apply(outcome.patch(), object.node())))
                .isNotEmpty();
        assertThat(JsonPatch.apply(outcome.fix().get(), object.node())).isNotNull();
    }

    private static void review(Review review) {
        review(ADMISSION, review);
    }

    private static void review(Door admission, Review review) {
        for (Outcome outcome : List.of(admission.mutate(review), admission.validate(review))) {
            assertThat(ResponseWriter.write(review, outcome)).isNotEmpty();
            assertThat(outcome.warnings())
                    .allMatch(warning ->
                            warning.line().length() < 256 && !warning.line().contains("\n"));
            if (outcome.verdict() == Verdict.DENY) {
                assertThat(outcome.message()).hasSizeLessThan(1000);
            }
        }
    }

    /** Writes a starting corpus into the given folder. */
    public static void main(String[] args) throws IOException {
        RandomWorld world = new RandomWorld(1);
        List<String> seeds = new ArrayList<>(List.of(
                "q1.5e3",
                "q16Gi",
                "ta.b/c=d:NoSchedule",
                "ap1, l4,z-a",
                "c" + TextFile.resource("examples/config.yaml"),
                "m" + TextFile.resource("examples/existing.yaml")));
        IntStream.range(0, 20)
                .mapToObj(at -> world.pod("p"))
                .forEach(pod -> seeds.addAll(
                        List.of("r" + Webhook.review(pod), "l" + Webhook.review(pod), "m" + YamlWriter.write(pod))));
        Costly.shapes().forEach(shape -> seeds.add("x@" + Webhook.review(shape.apply(1))));
        seeds.addAll(List.of(
                "sdevice.capacity['gpu.nvidia.com'].memory.compareTo(quantity('1Gi')) > 0 && [1].all(a, semver('1.0.0').major() == a)",
                "c" + TextFile.resource("bench/config.yaml"),
                "cworkloadKinds:\n" + TextFile.resource("workloads.yaml")));
        JsonNode job = Yaml.parse("""
    {apiVersion: batch/v1, kind: Job, metadata: {name: j, labels: {kueue.x-k8s.io/queue-name: q}}, spec: {completionMode: Indexed, parallelism: 5,
     completions: 5, template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 2}}}]}}}}""");
        Cases.in("jobs")
                .forEach(given -> seeds.add(
                        "o" + Json.array().addAll(Cases.objects(given)).add(job)));
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources/import"))) {
            files.filter(Files::isRegularFile).forEach(file -> seeds.add("i" + TextFile.read(file, Limits.FILE_BYTES)));
        }
        for (int at = 0; at < seeds.size(); at++) {
            Files.writeString(Path.of(args[0], "seed-" + at), seeds.get(at));
        }
    }
}
