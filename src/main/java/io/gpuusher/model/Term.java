package io.gpuusher.model;

import java.util.List;
import java.util.stream.Stream;

/** Requirements that must all hold. As in the scheduler, an empty term matches no node. */
public record Term(List<Requirement> requirements) {
    public Term and(Requirement requirement) {
        return new Term(
                Stream.concat(requirements.stream(), Stream.of(requirement)).toList());
    }

    public boolean isEmpty() {
        return requirements.isEmpty();
    }
}
