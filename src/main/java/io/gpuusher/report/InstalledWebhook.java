package io.gpuusher.report;

import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.json.Review;
import io.gpuusher.config.Config;
import io.gpuusher.config.WorkloadKind;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Warning;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.input.Text;
import io.gpuusher.input.TextFile;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.ApiException;
import io.gpuusher.kube.DryRun;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Syntax;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Asks the installed webhook by a server-side dry run, for those who may create objects but not read the cluster. */
public final class InstalledWebhook {
    private static final Pattern DENIAL =
            Pattern.compile("admission webhook \"[^\"]*gpu-usher\\.io\" denied the request: (.*)", Pattern.DOTALL);

    private static final Pattern CONFIGURATION = Pattern.compile("was called, with configuration (\\w+)");

    private final Api api;
    private final Config config;
    private final Set<String> answering = new HashSet<>();

    /** The configuration says which kinds there are. */
    public InstalledWebhook(Api api, Config config) {
        this.api = api;
        this.config = config;
    }

    /**
     * What a dry run of a GPU pod has shown.
     *
     * @param silentRoutes those that the API server did not call
     * @param configurations the hashes of those that the answering replicas have
     */
    public record Probe(List<String> silentRoutes, Set<String> configurations) {}

    public Probe probe(String namespace) {
        DryRun probe = api.dryRun(
                "/api/v1/namespaces/" + name(namespace) + "/pods",
                Json.MAPPER.readTree(TextFile.resource("probe-pod.json")));
        List<String> silent = Stream.of("/mutate", "/validate")
                .filter(route -> probe.warnings().stream().noneMatch(line -> line.contains(route + " was called")))
                .toList();
        // A quota refuses only after the webhooks have been called.
        if (!silent.isEmpty() && !probe.refusal().isEmpty()) {
            throw refused(probe);
        }
        return new Probe(
                silent,
                probe.warnings().stream()
                        .flatMap(line -> CONFIGURATION.matcher(line).results())
                        .map(found -> found.group(1))
                        .collect(Collectors.toCollection(TreeSet::new)));
    }

    /** Empty for a kind that the webhook is not known to be sent. Throws an {@link InputException} if the dry run did not get as far as the webhook. */
    public Optional<Outcome> ask(Review object) {
        Optional<String> plural = object.isPod()
                ? Optional.of("pods")
                : config.workloadKind(object.group(), object.kind()).map(WorkloadKind::plural);
        return plural.map(collection -> {
            // Silence from a webhook that is not called must not pass for a yes.
            if (!answering.contains(object.namespace())
                    && probe(object.namespace()).silentRoutes.contains("/validate")) {
                throw new InputException("gpu-usher does not answer in namespace " + object.namespace()
                        + ", and to judge without it takes the right to list nodes");
            }
            answering.add(object.namespace());
            String version = object.object().get("apiVersion").text().replaceFirst(".*/", "");
            String base = object.group().isEmpty() ? "/api/" : "/apis/" + object.group() + "/";
            return outcome(api.dryRun(
                    base + name(version) + "/namespaces/" + object.namespace() + "/" + collection,
                    object.object().node()));
        });
    }

    private static Outcome outcome(DryRun answer) {
        List<Warning> warnings = answer.warnings().stream()
                .flatMap(line -> Code.starting(line).map(code -> new Warning(code, Text.line(line, 255))).stream())
                .toList();
        Matcher denial = DENIAL.matcher(answer.refusal());
        if (denial.find()) {
            return Outcome.reportedDenial(
                    denial.group(1).lines().map(line -> Text.line(line, 1000)).collect(Collectors.joining("\n")));
        }
        if (answer.status() == 422) {
            return Outcome.reportedDenial(
                    warnings.isEmpty()
                            ? Code.INVALID_REQUEST.prefix() + Text.line(answer.refusal(), 900)
                            : Warning.lines(warnings));
        }
        if (!answer.refusal().isEmpty() && !answer.refusal().contains("exceeded quota")) {
            throw refused(answer);
        }
        return Outcome.reported(warnings, Text.line(answer.annotations().getOrDefault(Pod.PLACED, ""), 4000));
    }

    private static InputException refused(DryRun answer) {
        return new InputException(ApiException.missingRight(answer.refusal())
                .map(right -> "a dry run takes the right to " + right)
                .orElse("the API server refused a dry run: " + Text.line(answer.refusal(), 600)));
    }

    /** It becomes part of a URL. */
    private static String name(String text) {
        if (text.isEmpty() || !Syntax.isLabelValue(text)) {
            throw new InputException(Text.quoted(text) + " is not a valid Kubernetes name");
        }
        return text;
    }

    /** An object that exists, as its author would have submitted it. */
    public static Review resubmitted(Review existing) {
        ObjectNode object = ((ObjectNode) existing.object().node()).deepCopy().without("status");
        object.withObject("/metadata").retain("name", "namespace", "labels", "annotations");
        object.withObject("/spec").remove("ephemeralContainers");
        if (existing.kind().equals("Job") && existing.isBuiltIn()) {
            // The API server makes these up from the uid.
            object.withObject("/spec").remove("selector");
            object.withObject("/spec/template/metadata/labels")
                    .remove(List.of("controller-uid", "batch.kubernetes.io/controller-uid"));
        }
        return Review.creating(Field.root(object), existing.namespace());
    }
}
