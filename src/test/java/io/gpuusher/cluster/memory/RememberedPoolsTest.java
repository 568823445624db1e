package io.gpuusher.cluster.memory;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class RememberedPoolsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        pools.json        | pools.0               | pools: [null]
        pools.json        | pools.0.labels.a      | pools: [{labels: {a: null}}]
        pools.json        | pools.0.taints.0      | pools: [{taints: [null]}]
        pools.json        | pools.0.allocatable.a | pools: [{allocatable: {a: null}}]
        pool-details.json | pools.0.groups.0      | pools: [{groups: [null]}]
        pool-details.json | earlier.0             | pools: [], earlier: [null]
        pool-details.json | earlier.0.labels.a    | pools: [], earlier: [{labels: {a: null}}]
        """)
    void anEmptyItemIsAFaultWithItsPlace(String key, String place, String content) {
        ObjectNode map = Json.object();
        map.putObject("data")
                .put(RememberedPools.KEY, "{version: 1, pools: []}")
                .put(key, "{version: 1, " + content + "}");
        assertThatThrownBy(() -> RememberedPools.read(Field.root(map)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(key, "at " + place);
    }
}
