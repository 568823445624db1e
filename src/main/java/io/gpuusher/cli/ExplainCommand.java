package io.gpuusher.cli;

import io.gpuusher.admission.Admission;
import io.gpuusher.admission.Review;
import io.gpuusher.admission.Verdict;
import io.gpuusher.decision.Demand;
import io.gpuusher.decision.Pod;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Quantity;
import io.gpuusher.kube.ApiException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "explain", description = "Say why a pod is Pending: it can never run, or what it is waiting for.")
final class ExplainCommand implements Callable<Integer> {
    @Parameters(paramLabel = "POD", description = "The pod's name.")
    private String name = "";

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            description = "Default: the context's.")
    private @Nullable String namespace;

    @Mixin
    private OutputOption output = new OutputOption();

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    private final Console console;

    ExplainCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        try (Survey survey = new Survey(cluster, List.of(Survey.Type.POD))) {
            String where = KubeOptions.name(namespace == null ? survey.defaultNamespace() : namespace);
            Review pod = survey.pod(where, KubeOptions.name(name.replaceFirst("^pods?/", "")))
                    .orElseThrow(() -> new InputException("there is no pod " + name + " in namespace " + where));
            Diagnosis diagnosis = Diagnosis.of(pod, survey.snapshot(console), () -> usage(survey));
            if (output.isJson()) {
                console.print(json(pod, diagnosis));
            } else {
                print(pod, diagnosis);
            }
            return diagnosis.state() == Diagnosis.State.NEVER ? Main.DENIED : Main.OK;
        }
    }

    /** What the pods on each node ask for; empty if we may not list them. */
    private static Optional<Map<String, Map<String, Long>>> usage(Survey survey) {
        Map<String, Map<String, Long>> byNode = new HashMap<>();
        try {
            survey.each(Survey.Type.POD, "", review -> {
                Pod pod = Admission.pods(review).get(0);
                if (!Survey.hasFinished(review)) {
                    Demand.totals(pod.containers())
                            .forEach((resource, amount) -> byNode.computeIfAbsent(
                                            pod.scheduling().nodeName(), unused -> new HashMap<>())
                                    .merge(resource, amount, Quantity::add));
                }
            });
            return Optional.of(byNode);
        } catch (ApiException e) {
            if (e.status() != 403) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private void print(Review pod, Diagnosis diagnosis) {
        Verdict tone = diagnosis.state() == Diagnosis.State.NEVER ? Verdict.DENY : Verdict.WARN;
        console.out()
                .println("Pod " + pod.namespace() + "/" + pod.name() + " "
                        + console.paint(tone, diagnosis.state().words()) + ".");
        console.out().print(diagnosis.message().indent(2));
        diagnosis.trace().ifPresent(trace -> {
            Table table = new Table("STEP", "LEFT", "POOLS");
            table.add("candidates", Integer.toString(trace.candidates()), "");
            trace.rows()
                    .forEach(row ->
                            table.add(Text.label(row.step()), Integer.toString(row.left()), Text.list(row.pools(), 6)));
            console.out().println();
            table.print(console.out());
        });
    }

    private static JsonNode json(Review pod, Diagnosis diagnosis) {
        ObjectNode json = Json.object()
                .put("namespace", pod.namespace())
                .put("name", pod.name())
                .put("state", Text.label(diagnosis.state()))
                .put("code", diagnosis.code())
                .put("message", diagnosis.message());
        ArrayNode steps = json.putArray("funnel");
        diagnosis
                .trace()
                .ifPresent(trace -> trace.rows()
                        .forEach(row -> steps.addObject()
                                .put("step", Text.label(row.step()))
                                .put("left", row.left())
                                .set("pools", Json.array(row.pools()))));
        return json;
    }
}
