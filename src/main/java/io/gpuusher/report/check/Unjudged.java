package io.gpuusher.report.check;

import io.gpuusher.admission.json.Review;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.input.Field;
import io.gpuusher.input.Text;
import java.util.Optional;

/** An object that names an accelerator where we find no pod. */
public record Unjudged(String file, int line, String kind, String name, String message) {
    static Optional<Unjudged> of(String file, Review review, Vocabulary vocabulary) {
        return review.isBuiltIn()
                ? Optional.empty()
                : mention(review.object().get("spec"), vocabulary)
                        .map(found -> new Unjudged(
                                file,
                                review.object().line(),
                                review.kind(),
                                review.name(),
                                "It names an accelerator at " + Text.line(found.path(), 300)
                                        + ". To have its kind judged, add it to workloadKinds."));
    }

    private static Optional<Field> mention(Field field, Vocabulary vocabulary) {
        if (!field.node().isContainer()) {
            // The key of a toleration or a taint asks for nothing.
            return Optional.of(field)
                    .filter(leaf -> vocabulary.isAccelerator(leaf.key())
                            || (!leaf.key().equals("key") && vocabulary.isAccelerator(leaf.text())));
        }
        return (field.node().isArray() ? field.items() : field.members())
                .stream().flatMap(child -> mention(child, vocabulary).stream()).findFirst();
    }
}
