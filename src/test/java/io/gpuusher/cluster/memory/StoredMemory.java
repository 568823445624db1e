package io.gpuusher.cluster.memory;

import io.gpuusher.input.Field;
import io.gpuusher.support.Yaml;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** Saves pool memory as {@link PoolMemoryMap} does, without an API server. */
public final class StoredMemory {
    private StoredMemory() {}

    public static ObjectNode after(PoolMemory memory, ObjectNode map) {
        return holding(memory.mergedInto(
                MemoryFormat.read(Field.root(map)).map(StoredPools::pools).orElse(RememberedPools.EMPTY)));
    }

    static ObjectNode holding(RememberedPools pools) {
        return map(Map.of(MemoryFormat.KEY, MemoryFormat.write(pools)));
    }

    static ObjectNode map(Map<String, String> data) {
        ObjectNode map = Yaml.object("{apiVersion: v1, kind: ConfigMap, metadata: {name: gpu-usher-pools}}");
        data.forEach(map.putObject("data")::put);
        return map;
    }

    static RememberedPools parse(String text) {
        return MemoryFormat.read(Field.root(map(Map.of(MemoryFormat.KEY, text))))
                .orElseThrow()
                .pools();
    }
}
