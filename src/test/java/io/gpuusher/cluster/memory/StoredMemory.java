package io.gpuusher.cluster.memory;

import io.gpuusher.input.Field;
import tools.jackson.databind.node.ObjectNode;

/** Saves pool memory as {@link PoolMemoryMap} does, without an API server. */
public final class StoredMemory {
    private StoredMemory() {}

    public static ObjectNode after(PoolMemory memory, ObjectNode map) {
        ObjectNode saved = map.deepCopy();
        memory.mergedInto(RememberedPools.read(Field.root(map)).orElse(RememberedPools.EMPTY))
                .data()
                .forEach(saved.putObject("data")::put);
        return saved;
    }
}
