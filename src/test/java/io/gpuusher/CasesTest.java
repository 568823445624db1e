package io.gpuusher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.gpuusher.input.Json;
import io.gpuusher.model.Taint;
import io.gpuusher.support.Answered;
import io.gpuusher.support.Cases;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.Filters;
import io.gpuusher.support.Golden;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The acceptance cases, each sent over HTTPS to a server started for its cluster and configuration. */
@ExtendWith(VertxExtension.class)
class CasesTest {
    private static final Set<String> EXPECTATIONS = Set.of(
            "verdict",
            "code",
            "mentions",
            "unchanged",
            "runsOn",
            "nodeSelector",
            "tolerates",
            "never",
            "omits",
            "has",
            "avoids",
            "lacks",
            "flavors");

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicContainer> cases(Vertx vertx) {
        return Cases.FILES.stream().map(file -> {
            StringBuilder said = new StringBuilder();
            Stream<DynamicTest> cases =
                    Cases.in(file).map(each -> dynamicTest(each.path("name").asString(), () -> run(vertx, each, said)));
            DynamicTest words = dynamicTest("the exact words", () -> Golden.check(file + ".txt", said.toString()));
            return DynamicContainer.dynamicContainer(file, Stream.concat(cases, Stream.of(words)));
        });
    }

    @Test
    void anExpectationThatNothingChecksFailsItsCase(Vertx vertx) {
        JsonNode given = Yaml.parse("{name: typo, expect: {verdict: allow, runOn: []}}");
        assertThatThrownBy(() -> run(vertx, given, new StringBuilder())).hasMessageContaining("runOn");
    }

    private void run(Vertx vertx, JsonNode given, StringBuilder said) throws IOException {
        assertThat(given.path("expect").propertyNames()).isSubsetOf(EXPECTATIONS);
        List<JsonNode> cluster = Cases.objects(given);
        Path objects = Files.writeString(
                folder.resolve("cluster.json"), Json.array().addAll(cluster).toString());
        Path config = Files.writeString(
                folder.resolve("config.json"), given.path("config").toString());
        Consumer<ObjectNode> request = fields -> {
            fields.put("namespace", given.path("namespace").asString("default"));
            if (given.has("old")) {
                fields.put("operation", "UPDATE")
                        .set("oldObject", Cases.subject(((ObjectNode) given.deepCopy()).setAll((ObjectNode)
                                        given.path("old"))));
            }
        };
        try (Webhook webhook = new Embedded(vertx, "--cluster", objects.toString(), "--config", config.toString())) {
            Answered answer = webhook.admit(Cases.subject(given), request);
            JsonNode firstPatch = answer.patch();
            if (given.has("then")) {
                answer = webhook.admit(merged(answer.patched(), given.path("then")), request);
            }
            String about = given.path("name").asString() + ": " + answer.messages();
            said.append(given.path("name").asString())
                    .append(": ")
                    .append(answer.verdict())
                    .append('\n');
            answer.messages().forEach(message -> said.append(message.indent(4)));
            said.append(answer.patched()
                    .at("/metadata/annotations/gpu-usher~1placed")
                    .asString("")
                    .indent(4));
            checkWords(about, given.path("expect"), answer);
            checkPod(about, given.path("expect"), answer, new Filters(cluster));
            if (given.at("/config/resources/rename").isMissingNode()) {
                assertThat(firstPatch)
                        .as(about)
                        .allMatch(operation -> operation.path("op").asString().equals("add"));
            }
            assertThat(webhook.admit(answer.patched(), request).patch())
                    .as("second pass of " + about)
                    .isEmpty();
        }
    }

    /** As a later webhook would change it: mappings are merged, and lists appended to. */
    private static JsonNode merged(JsonNode pod, JsonNode changes) {
        return Json.MAPPER.readerForUpdating(pod.deepCopy()).readValue(changes);
    }

    private static void checkWords(String about, JsonNode expect, Answered answer) {
        assertThat(answer.verdict())
                .as(about)
                .isIn(List.of(expect.path("verdict").asString().split(" or ")));
        expect.path("omits")
                .forEach(text -> assertThat(String.join("\n", answer.messages()))
                        .as(about)
                        .doesNotContain(text.asString()));
        if (expect.has("code")) {
            assertThat(answer.messages())
                    .as(about)
                    .anyMatch(message ->
                            message.startsWith("[" + expect.path("code").asString() + "]"));
        }
        for (JsonNode mention : expect.path("mentions")) {
            assertThat(String.join("\n", answer.messages()))
                    .as(about)
                    .containsPattern("(?<![\\w/-])" + Pattern.quote(mention.asString()) + "(?![\\w/-])");
        }
        assertThat(answer.denial()).hasSizeLessThan(1000);
        assertThat(answer.warnings()).allMatch(warning -> warning.length() < 256 && warning.matches("\\[[A-Z_]+] .*"));
    }

    private static void checkPod(String about, JsonNode expect, Answered answer, Filters filters) {
        JsonNode pod = expect.has("flavors") && answer.patched().at("/spec").has("template")
                ? answer.patched().at("/spec/template")
                : answer.patched();
        if (expect.has("flavors")) {
            assertThat(filters.flavorsFor(pod).map(flavor -> flavor.at("/metadata/name")))
                    .as(about)
                    .containsExactlyInAnyOrderElementsOf(expect.path("flavors"));
        }
        if (expect.has("unchanged")) {
            assertThat(answer.patch()).as(about).isEmpty();
        }
        assertThat(!expect.has("has") || Yaml.isWithin(expect.path("has"), pod.path("spec")))
                .as("%s has %s", pod, expect.path("has"))
                .isTrue();
        assertThat(expect.path("lacks"))
                .as(about)
                .noneMatch(key -> pod.path("spec").has(key.asString()));
        for (JsonNode avoided : expect.path("avoids")) {
            assertThat(Filters.ways(pod))
                    .as(about)
                    .anyMatch(way -> !way.containsAll(List.of(avoided.asString().split(" and "))));
        }
        if (expect.has("runsOn")) {
            assertThat(filters.nodesFor(pod))
                    .as(about)
                    .containsExactlyInAnyOrderElementsOf(expect.path("runsOn")
                            .valueStream()
                            .map(JsonNode::asString)
                            .toList());
        }
        if (expect.has("nodeSelector")) {
            assertThat(pod.at("/spec/nodeSelector").properties())
                    .as(about)
                    .containsExactlyInAnyOrderElementsOf(
                            expect.path("nodeSelector").properties());
        }
        assertThat(expect.path("tolerates"))
                .as(about)
                .allMatch(taint -> Filters.tolerates(pod, taint(taint.asString())));
        assertThat(expect.path("never")).as(about).noneMatch(taint -> Filters.tolerates(pod, taint(taint.asString())));
    }

    private static JsonNode taint(String text) {
        Taint taint = Taint.parse(text).orElseThrow();
        return Json.object().put("key", taint.key()).put("value", taint.value()).put("effect", taint.effect());
    }
}
