package io.gpuusher.decision;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.admission.Admission;
import io.gpuusher.admission.Caller;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.Verdict;
import io.gpuusher.admission.json.Review;
import io.gpuusher.decision.message.Warning;
import io.gpuusher.input.Field;
import io.gpuusher.input.TextFile;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.support.Costly;
import io.gpuusher.support.Door;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.Yaml;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class BudgetTest {
    private static final List<JsonNode> NODES =
            List.of(Yaml.gpuNode("a", "open", "z1"), Yaml.gpuNode("b", "theirs", "z1"));
    private static final String POLICY = "policy: {reservations: [{pools: [theirs], namespaces: [owner]}]}";
    private static final ObjectNode HEAVY =
            Costly.pod(400, "{key: kubernetes.io/hostname, operator: Gt, values: ['NUMBER']}");

    private static Outcome validate(JsonNode object, String namespace, String configuration) {
        return new Door(Snapshots.of(NODES, configuration)).validate(Review.creating(Field.root(object), namespace));
    }

    @Test
    void pastTheBudgetAPodIsAdmittedWithTheLimitNamed() {
        assertThat(validate(HEAVY, "default", "").warnings())
                .singleElement()
                .extracting(Warning::line)
                .asString()
                .startsWith("[UNVERIFIED]")
                .contains("the limit on this cluster is 7812");
        assertThat(new Door(Snapshots.of(NODES, POLICY))
                        .mutate(Snapshots.creating(HEAVY))
                        .patch())
                .isEmpty();
    }

    @Test
    void itIsRefusedOnlyWhereAnEnforcedPolicyHadSomethingToCheck() {
        assertThat(validate(HEAVY, "other", POLICY))
                .matches(outcome -> outcome.verdict() == Verdict.DENY
                        && outcome.message().startsWith("[NOT_PERMITTED] This pod cannot be checked"));
        assertThat(validate(HEAVY, "other", "policy: {limits: [{namespaces: [other], pools: [open]}]}")
                        .verdict())
                .isEqualTo(Verdict.DENY);
        assertThat(validate(HEAVY, "owner", POLICY).verdict()).isEqualTo(Verdict.WARN);
        assertThat(validate(HEAVY, "other", POLICY.replace("{reservations", "{mode: warn, reservations"))
                        .verdict())
                .isEqualTo(Verdict.WARN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "reservations: [{pools: [theirs], namespaces: [owner]}]",
                "limits: [{namespaces: [default], pools: [open]}]",
                "limits: [{namespaces: [default], maxPerPod: 1}]"
            })
    void ourPatchCannotMakeAPodTooCostlyForThePolicy(String rules) {
        Door admission = new Door(Snapshots.of(NODES, "policy: {" + rules + "}"));
        IntFunction<ObjectNode> shape =
                terms -> Costly.pod(terms, "{key: kubernetes.io/hostname, operator: NotIn, values: [node-NUMBER]}");
        ObjectNode pod = Costly.withinBudget(
                shape,
                each -> !admission.mutate(Snapshots.creating(each)).patch().isEmpty());
        ArrayNode tolerations = pod.withArray("/spec/tolerations");
        while (!admission.mutate(Snapshots.creating(pod)).patch().isEmpty()) {
            tolerations.addObject().put("key", "filler").put("operator", "Exists");
        }
        tolerations.remove(0);

        JsonNode patched =
                JsonPatch.apply(admission.mutate(Snapshots.creating(pod)).patch(), pod);

        assertThat(admission.validate(Snapshots.creating(patched)))
                .matches(outcome ->
                        outcome.verdict() == Verdict.WARN && outcome.message().contains("the limit on this cluster"));
    }

    @Test
    void pastTheBudgetEveryTermMustSayThatItKeepsOut() {
        ObjectNode pod = Costly.pod(
                400,
                "{key: kubernetes.io/hostname, operator: Gt, values: ['NUMBER']}, {key: gpu-usher/pool, operator: NotIn, values: [theirs, pNUMBER]}");
        assertThat(validate(pod, "other", POLICY).verdict()).isEqualTo(Verdict.WARN);

        pod.withArray(
                        "/spec/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms/399/matchExpressions")
                .remove(1);
        assertThat(validate(pod, "other", POLICY).codeLabel()).isEqualTo("NOT_PERMITTED");

        pod.withObject("/spec/nodeSelector").put("gpu-usher/pool", "theirs");
        assertThat(validate(pod, "other", POLICY).codeLabel()).isEqualTo("NOT_PERMITTED");

        pod.withObject("/spec/nodeSelector").put("gpu-usher/pool", "open");
        assertThat(validate(pod, "other", POLICY).verdict()).isEqualTo(Verdict.WARN);

        pod.withObject("/spec").put("nodeName", "b");
        assertThat(validate(pod, "other", POLICY).codeLabel()).isEqualTo("NOT_PERMITTED");
    }

    @Test
    void pastTheBudgetAcceleratorsAreStillCounted() {
        ObjectNode two = HEAVY.deepCopy();
        two.withObject("/spec/containers/0/resources/limits").put("nvidia.com/gpu", 2);

        assertThat(validate(two, "other", "policy: {limits: [{namespaces: [other], maxPerPod: 1}]}")
                        .codeLabel())
                .isEqualTo("OVER_LIMIT");
    }

    @Test
    void aPodWithoutAnAcceleratorIsLeftAloneButStillGuarded() {
        ObjectNode plain = HEAVY.deepCopy();
        plain.withObject("/spec/containers/0").remove("resources");
        assertThat(validate(plain, "other", POLICY).verdict()).isEqualTo(Verdict.ALLOW);
        plain.withArray("/spec/tolerations").addObject().put("operator", "Exists");
        assertThat(validate(plain, "other", "policy: {guards: {tolerations: enforce}}")
                        .codeLabel())
                .isEqualTo("UNEARNED_TOLERATION");
    }

    @Test
    void aWorkloadsTemplatesShareOneBudget() {
        ObjectNode many = Yaml.object("{apiVersion: example.com/v1, kind: Many, metadata: {name: m}}");
        IntStream.range(0, 50)
                .forEach(at -> many.withArray("/spec/parts")
                        .add(Costly.pod(20, "{key: a, operator: Exists}").retain("spec")));
        assertThat(validate(many, "default", "").message())
                .contains("the limit on this cluster")
                .hasLineCount(1);
    }

    @Test
    void onlyALightPodStaysOnTheEventLoop() {
        Snapshot snapshot = Snapshots.of(NODES, "");
        Predicate<JsonNode> quick =
                object -> new Admission(Snapshots.creating(object), snapshot, Caller.VALIDATE).isQuick();
        assertThat(quick.test(Yaml.parse(TextFile.resource("bench/pod.yaml")))).isTrue();
        assertThat(Costly.shapes().stream().map(shape -> shape.apply(20))).noneMatch(quick);
        assertThat(quick.test(Yaml.parse("{apiVersion: apps/v1, kind: Deployment}")))
                .isFalse();
    }
}
