package io.gpuusher.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.ResponseWriter;
import io.gpuusher.admission.Verdict;
import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.ReviewReader;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Limits;
import io.gpuusher.input.TextFile;
import io.gpuusher.input.YamlWriter;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Taint;
import io.gpuusher.support.Admission;
import io.gpuusher.support.RandomWorld;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ObjectNode;

/** Jazzer's target: each parser either accepts its input or throws an InputException. The first byte picks the parser. */
public final class Parsers {
    private static final Admission ADMISSION = new Admission(Snapshots.of(
            new RandomWorld(1).objects(), "{inventory: auto, resources: {rename: {nvidia/gpu: nvidia.com/gpu}}}"));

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
                default -> review(ReviewReader.read(input, true));
            }
        } catch (InputException refused) {
            assertThat(refused.reason()).isNotBlank();
        }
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
        for (Outcome outcome : List.of(ADMISSION.mutate(review), ADMISSION.validate(review))) {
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
                .forEach(pod -> seeds.addAll(List.of("r" + Webhook.review(pod), "m" + YamlWriter.write(pod))));
        for (int at = 0; at < seeds.size(); at++) {
            Files.writeString(Path.of(args[0], "seed-" + at), seeds.get(at));
        }
    }
}
