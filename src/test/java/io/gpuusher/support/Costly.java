package io.gpuusher.support;

import io.gpuusher.input.Json;
import io.gpuusher.input.Limits;
import io.vertx.core.buffer.Buffer;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Legal pods that are costly to judge. */
public final class Costly {
    private Costly() {}

    /** A GPU pod with this many affinity terms, each with these expressions, in which NUMBER is the term's. */
    public static ObjectNode pod(int terms, String expressions) {
        ObjectNode pod = Yaml.pod("nvidia.com/gpu: 1", "");
        String term = Yaml.parse(expressions.isEmpty() ? "{}" : "{matchExpressions: [" + expressions + "]}")
                .toString();
        ArrayNode list = pod.withArray(
                "/spec/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms");
        IntStream.range(0, terms)
                .forEach(at -> list.add(Json.MAPPER.readTree(term.replace("NUMBER", Integer.toString(at)))));
        return pod;
    }

    public static ObjectNode annotated(ObjectNode pod, String key, String value) {
        pod.withObject("/metadata/annotations").put(key, value);
        return pod;
    }

    /** Each makes a pod of a given size, and each is costly in its own way. */
    public static List<IntFunction<ObjectNode>> shapes() {
        return List.of(
                size -> annotated(pod(size, ""), "gpu-usher/accelerator", "model-1"),
                size -> pod(size, "{key: kubernetes.io/hostname, operator: Gt, values: ['NUMBER']}"),
                size -> pod(
                        size,
                        "{key: kubernetes.io/hostname, operator: NotIn, values: [node-NUMBER]}, {key: topology.kubernetes.io/zone, operator: In, values: [nowhere]}"),
                size -> pod(
                        size,
                        "{key: feature.node.kubernetes.io/cpu-cpuid.FEATURENUMBER, operator: In, values: [none]}"),
                size -> annotated(
                        pod(size, "{key: kubernetes.io/hostname, operator: Exists}"),
                        "gpu-usher/pool",
                        IntStream.range(0, 256).mapToObj(at -> "pool-" + at).collect(Collectors.joining(","))));
    }

    /** The largest of a shape that is still judged. */
    public static ObjectNode withinBudget(IntFunction<ObjectNode> shape, Predicate<ObjectNode> isJudged) {
        int size = 1;
        for (int step = 1024; step > 0; step /= 2) {
            size += isJudged.test(shape.apply(size + step)) ? step : 0;
        }
        return shape.apply(size);
    }

    public static boolean isJudged(Answered answer) {
        return !answer.messages().toString().contains("the limit on this cluster");
    }

    /** Reviews of nearly 7 MiB: of text that is skipped, of values that are kept, and of names. */
    public static List<Buffer> largestBodies() {
        String filler = "x".repeat(Limits.TEXT_CHARS - 1000);
        return Stream.of(
                        "env: [{name: A, value: FILL FILL FILL}]",
                        "nodeSelector: {a: FILL, b: FILL, c: FILL}",
                        "nodeSelector: {FILL1: a, FILL2: b, FILL3: c}")
                .map(field -> Buffer.buffer(Webhook.review(Yaml.pod("nvidia.com/gpu: 1", field))
                                .toString()
                                .replace("FILL", filler))
                        .appendString(" ".repeat((1 << 20) - 1000)))
                .toList();
    }
}
