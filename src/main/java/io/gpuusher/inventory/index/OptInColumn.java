package io.gpuusher.inventory.index;

import io.gpuusher.inventory.candidate.OptInLabel;
import io.gpuusher.model.Requirement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The candidates that count only for pods that ask for them. */
public final class OptInColumn {
    private record Gated(OptInLabel optIn, CandidateSet behind) {}

    private final Map<String, List<Gated>> byKey = new HashMap<>();
    private final CandidateSet gated;

    OptInColumn(Cells<Optional<OptInLabel>> cells) {
        Map<OptInLabel, BitSet> optIns = new HashMap<>();
        cells.forEach((cell, position) -> cell.ifPresent(
                optIn -> optIns.computeIfAbsent(optIn, unused -> new BitSet()).set(position)));
        optIns.forEach((optIn, behind) -> optIn.keys()
                .forEach(key -> byKey.computeIfAbsent(key, unused -> new ArrayList<>())
                        .add(new Gated(optIn, CandidateSet.surely(behind)))));
        gated = cells.where(Optional::isPresent);
    }

    public boolean exist() {
        return !gated.isEmpty();
    }

    /** These candidates, but for those behind a gate that none of the requirements opens. */
    public CandidateSet openTo(Stream<Requirement> requirements, CandidateSet candidates) {

        CandidateSet shut = gated;
        for (Requirement wanted : requirements.filter(Requirement::isIn).toList()) {
            for (Gated each : byKey.getOrDefault(wanted.key(), List.of())) {
                if (wanted.values().stream().anyMatch(value -> each.optIn.opensFor(wanted.key(), value))) {
                    shut = shut.without(each.behind);
                }
            }
        }
        return candidates.without(shut);
    }
}
