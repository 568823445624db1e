package io.gpuusher.cluster.memory;

import io.gpuusher.catalog.Vocabulary;
import java.util.List;

/**
 * All that a replica remembers at one moment.
 *
 * @param unsaved what it has seen since it last wrote
 */
public record Recollection(List<StoredPools> stored, RememberedPools unsaved, Retention retention) {
    /** The stored part, without what has expired. */
    RememberedPools saved(Vocabulary vocabulary) {
        return stored.stream()
                .map(StoredPools::pools)
                .reduce(RememberedPools.EMPTY, (all, each) -> all.plus(each, vocabulary))
                .within(retention);
    }

    public RememberedPools merged(Vocabulary vocabulary) {
        return unsaved.equals(RememberedPools.EMPTY)
                ? saved(vocabulary)
                : saved(vocabulary).plus(unsaved, vocabulary);
    }
}
