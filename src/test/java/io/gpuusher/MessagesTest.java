package io.gpuusher;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.Verdict;
import io.gpuusher.admission.json.Review;
import io.gpuusher.input.Field;
import io.gpuusher.support.Cases;
import io.gpuusher.support.Door;
import io.gpuusher.support.RandomWorld;
import io.gpuusher.support.Snapshots;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What must hold of every message, over all the cases and over random pods. */
class MessagesTest {
    /** What a fault says is missing, and then the list of what exists instead. */
    private static final List<Pattern> DENIES_THEN_OFFERS = Stream.of(
                    "node or pool offers (\\S+) \\(from [^)]*\\)\\.\\s+Offered: ([^\\n]*?)\\.(?:\\s|$)",
                    "matches pool (\\S+) \\(from [^)]*\\)\\.\\s+Pools with \\S+: ([^\\n]*?)\\.(?:\\s|$)",
                    "(?:matches|has) model (\\S+) \\(from [^)]*\\)\\.\\s+Models: ([^\\n]*?)\\.(?:\\s|$)",
                    "matches \\S+=(\\S+) \\(from [^)]*\\)\\.\\s+Values of that label: ([^\\n]*?)\\.(?:\\s|$)",
                    "not available in zone (\\S+) \\(from [^)]*\\)\\.\\s+Available in: ([^\\n]*?)\\.(?:\\s|$)",
                    "holds (\\S+ \\S+) \\(from [^)]*\\), even when empty\\.\\s+Largest: (\\S+ \\S+)")
            .map(Pattern::compile)
            .toList();

    private record Trial(String name, Door door, Review review) {
        Outcome outcome() {
            return door.preview(review);
        }

        @Override
        public String toString() {
            return name + ": " + outcome().message();
        }
    }

    private static final List<Trial> TRIALS = Stream.concat(
                    Cases.all()
                            .map(given -> new Trial(
                                    given.path("name").asString(),
                                    new Door(Snapshots.of(
                                            Cases.objects(given),
                                            given.path("config").toString())),
                                    Review.creating(
                                            Field.root(Cases.subject(given)),
                                            given.path("namespace").asString("default")))),
                    IntStream.range(0, 20).boxed().flatMap(seed -> {
                        RandomWorld world = new RandomWorld(seed);
                        Door door = new Door(Snapshots.of(world.objects(), ""));
                        return IntStream.range(0, 50)
                                .mapToObj(
                                        at -> new Trial("seed " + seed, door, Snapshots.creating(world.pod("p" + at))));
                    }))
            .toList();

    @Test
    void noneBothDeniesAndOffersTheSameThing() {
        for (Pattern form : DENIES_THEN_OFFERS) {
            assertThat(TRIALS)
                    .as("%s", form)
                    .filteredOn(trial -> form.matcher(trial.outcome().message()).find())
                    .isNotEmpty()
                    .allMatch(trial -> form.matcher(trial.outcome().message())
                            .results()
                            .noneMatch(said -> Pattern.compile("(^|, )" + Pattern.quote(said.group(1)) + "(,| \\(|$)")
                                    .matcher(said.group(2))
                                    .find()));
        }
    }

    @Test
    void everyFixIsAdmitted() {
        assertThat(TRIALS)
                .filteredOn(trial -> !trial.outcome().fix().get().isEmpty())
                .hasSizeGreaterThan(300)
                .allSatisfy(trial -> {
                    JsonNode fixed = JsonPatch.apply(
                            trial.outcome().fix().get(), trial.review.object().node());
                    assertThat(trial.door
                                    .preview(Review.creating(Field.root(fixed), trial.review.namespace()))
                                    .verdict())
                            .as("%s", trial)
                            .isNotEqualTo(Verdict.DENY);
                });
    }
}
