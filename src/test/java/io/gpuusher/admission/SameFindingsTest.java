package io.gpuusher.admission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.admission.json.JudgedFields;
import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.ReviewReader;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.YamlWriter;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.report.ClusterReading;
import io.gpuusher.support.Cases;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.Webhook;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Over all cases, the webhooks and the commands find the same things, each through its own reader. */
class SameFindingsTest {
    /** Where they cannot know the same: check trusts GKE to write a default class, and a stored pod does not show who named its node. */
    private static final Set<String> APART = Set.of(
            "a default class that was never written keeps the pod off nothing",
            "a node's name is no way past the guard");

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> everyCreation() {
        return Cases.all()
                .filter(given -> !given.has("old")
                        && !given.has("then")
                        && !APART.contains(given.path("name").asString()))
                .map(given -> dynamicTest(given.path("name").asString(), () -> compare(given)));
    }

    private void compare(JsonNode given) throws IOException {
        Snapshot snapshot =
                Snapshots.of(Cases.objects(given), given.path("config").toString());
        ObjectNode object = (ObjectNode) Cases.subject(given).deepCopy();
        object.withObject("/metadata").put("namespace", given.path("namespace").asString("default"));
        Judgement mutated = overTheWire(object, snapshot, Caller.MUTATE);
        JsonNode stored = JsonPatch.apply(mutated.patch(), object);
        List<Code> ofWebhooks = codes(overTheWire(stored, snapshot, Caller.VALIDATE));

        Review manifest = JudgedFields.under(snapshot.config())
                .keptOf(Review.creating(Documents.single(YamlWriter.write(object)), "default"));
        assertThat(codes(Admission.judge(manifest, snapshot, Caller.CHECK)))
                .as("check")
                .isEqualTo(ofWebhooks);
        // The other two take no notice of some modes, which is their purpose.
        if (!(given.path("config") + " " + given.path("objects")).matches(".*\"(audit|warn|off)\".*")
                && mutated.modes().patchesPods()
                && !Review.creating(Field.root(object), "").isMirror()) {
            listed(object, snapshot)
                    .ifPresent(found -> assertThat(codes(Admission.judge(found, snapshot, Caller.AUDIT)))
                            .as("audit")
                            .isEqualTo(ofWebhooks));
            listed(stored, snapshot)
                    .filter(found -> found.isPod()
                            || !mutated.review()
                                    .metadata()
                                    .get("ownerReferences")
                                    .or(found.metadata().get("deletionTimestamp"))
                                    .isPresent())
                    .ifPresent(found -> assertThat(codes(Admission.judge(found, snapshot, Caller.EXPLAIN)))
                            .as("explain")
                            .isEqualTo(ofWebhooks));
        }
    }

    private static Judgement overTheWire(JsonNode object, Snapshot snapshot, Caller caller) {
        ObjectNode review = Webhook.review(object);
        review.withObject("/request").set("namespace", object.at("/metadata/namespace"));
        return Admission.judge(
                ReviewReader.read(ByteBuffer.wrap(review.toString().getBytes(UTF_8)), snapshot.config()),
                snapshot,
                caller);
    }

    /** Absent for a kind that the commands do not list. */
    private Optional<Review> listed(JsonNode object, Snapshot snapshot) throws IOException {
        Review whole = Review.creating(Field.root(object), "");
        Optional<String> word = whole.isPod()
                ? Optional.of("pod")
                : snapshot.config()
                        .workloadKind(whole.group(), whole.kind())
                        .map(kind -> whole.group().isEmpty() ? kind.plural() : kind.plural() + "." + kind.group());
        Path file = Files.writeString(folder.resolve("object.json"), object.toString());
        try (ClusterReading reading = new ClusterReading(
                Optional.empty(),
                List.of(file),
                Optional.of(snapshot.config()),
                ClusterReading.Scope.WORKLOADS,
                Clock.systemUTC())) {
            return word.map(kind -> reading.objects()
                    .find(kind, whole.namespace(), whole.name())
                    .orElseThrow());
        }
    }

    /** Without what only one of them can know: a stored pod has been renamed, and the API server's own refusals never reach a webhook. */
    private static List<Code> codes(Judgement judgement) {
        Set<Code> ownToOne = judgement.review().isBuiltIn()
                ? Set.of(Code.RENAMED, Code.TERRAFORM_DRIFT, Code.INVALID_REQUEST)
                : Set.of();
        return judgement.findings().stream()
                .map(Finding::code)
                .filter(code -> !ownToOne.contains(code))
                .toList();
    }
}
