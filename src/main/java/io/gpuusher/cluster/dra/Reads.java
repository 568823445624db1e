package io.gpuusher.cluster.dra;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an expression, or a whole claim, reads of a device beside its driver.
 *
 * @param names of attributes and capacities, without their domain; there may be more than are really read
 */
record Reads(boolean everything, Set<String> names) {
    static final Reads NOTHING = new Reads(false, Set.of());

    Reads and(Reads other) {
        return everything || other.everything
                ? new Reads(true, Set.of())
                : new Reads(
                        false,
                        Stream.concat(names.stream(), other.names.stream()).collect(Collectors.toUnmodifiableSet()));
    }
}
