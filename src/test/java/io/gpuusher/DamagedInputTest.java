package io.gpuusher;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.admission.json.Review;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.support.Cases;
import io.gpuusher.support.Door;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Each case with one value replaced, in its pod, cluster or configuration. -Ddamage.rounds runs it longer. */
class DamagedInputTest {
    private static final int ROUNDS = Integer.getInteger("damage.rounds", 4);
    private static final JsonNode ODD = Yaml.parse("""
        [null, "", " ", "*", "a/b/c", "é\\n", 0, -1, 0.5, 2147483647, 9223372036854775807, "1e30", "100%", true, [], [null], [""], [{}], {}, {a: null}]""");

    @Test
    void itIsAnsweredOrRefusedAsBadInput() {
        Random random = new Random(1);
        Map<String, String> crashes = new TreeMap<>();
        for (JsonNode given : Cases.all().toList()) {
            ObjectNode whole = Json.object().set("subject", Cases.subject(given));
            whole.putArray("objects").addAll(Cases.objects(given));
            whole.set("config", given.path("config").isObject() ? given.path("config") : Json.object());
            for (int round = 0; round < ROUNDS; round++) {
                ObjectNode damaged = whole.deepCopy();
                List<Consumer<JsonNode>> places = new ArrayList<>();
                collect(damaged.path("subject"), places);
                collect(damaged.path("config"), places);
                JsonNode objects = damaged.path("objects");
                collect(objects.path(random.nextInt(objects.size() + 1)), places);
                places.get(random.nextInt(places.size()))
                        .accept(ODD.get(random.nextInt(ODD.size())).deepCopy());
                try {
                    judge(damaged, given.path("namespace").asString("default"));
                } catch (InputException refused) {
                    assertThat(refused.reason()).isNotBlank();
                } catch (RuntimeException crash) {
                    crashes.putIfAbsent(
                            crash + " "
                                    + Stream.of(crash.getStackTrace())
                                            .filter(frame ->
                                                    frame.getClassName().startsWith("io.gpuusher"))
                                            .limit(3)
                                            .toList(),
                            damaged.toString());
                }
            }
        }
        assertThat(crashes).isEmpty();
    }

    private static void collect(JsonNode node, List<Consumer<JsonNode>> places) {
        if (node instanceof ObjectNode object) {
            object.propertyNames().forEach(name -> places.add(value -> object.set(name, value)));
        } else if (node instanceof ArrayNode array) {
            for (int at = 0; at < array.size(); at++) {
                int position = at;
                places.add(value -> array.set(position, value));
            }
        }
        node.forEach(child -> collect(child, places));
    }

    private static void judge(JsonNode given, String namespace) {
        List<JsonNode> objects = given.path("objects").valueStream().toList();
        Door admission = new Door(Snapshots.of(objects, given.path("config").toString()));
        Review review = Review.creating(Field.root(given.path("subject")), namespace);
        admission.mutate(review);
        admission.validate(review);
        assertThat(admission.preview(review).fix().get()).allMatch(operation -> operation.has("path"));
    }
}
