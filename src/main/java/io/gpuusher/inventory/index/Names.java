package io.gpuusher.inventory.index;

import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.model.Requirement;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The names that some candidate lists.
 *
 * @param resources sorted
 */
record Names(Set<String> resources, Set<String> labelKeys) {
    record Cell(Set<String> resources, Set<String> fixed, Set<String> open, List<Requirement> choices) {
        static Cell of(Candidate candidate) {
            Labels labels = candidate.labels();
            return new Cell(
                    candidate.capacity().amounts().keySet(), labels.fixed().keySet(), labels.open(), labels.choices());
        }
    }

    static Names of(Cells<Cell> cells) {
        Set<String> resources = new HashSet<>();
        Set<String> labelKeys = new HashSet<>();
        // Like nodes share their set of keys.
        Set<Set<String>> keySets = Collections.newSetFromMap(new IdentityHashMap<>());
        cells.forEach((cell, position) -> {
            resources.addAll(cell.resources);
            keySets.add(cell.fixed);
            labelKeys.addAll(cell.open);
            cell.choices.forEach(choice -> labelKeys.add(choice.key()));
        });
        keySets.forEach(labelKeys::addAll);
        return new Names(Collections.unmodifiableSet(new TreeSet<>(resources)), labelKeys);
    }
}
