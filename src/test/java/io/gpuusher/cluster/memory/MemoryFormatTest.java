package io.gpuusher.cluster.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.input.TextFile;
import io.gpuusher.support.Yaml;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class MemoryFormatTest {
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
                .put(MemoryFormat.KEY, "{version: 1, pools: []}")
                .put(key, "{version: 1, " + content + "}");
        assertThatThrownBy(() -> MemoryFormat.read(Field.root(map)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(key, "at " + place);
    }

    @Test
    void whatTheReleasesStoredIsMigratedWhole() {
        JsonNode first = Yaml.parse(TextFile.resource("released/pools.json")
                .replace("\"pools\"", "\"forgottenAt\":\"2029-12-31T00:00:00Z\",\"pools\""));
        JsonNode second = Yaml.parse(TextFile.resource("released/pool-details.json"));

        JsonNode alone = migrated(Map.of("pools.json", first.toString()));
        JsonNode both = migrated(Map.of("pools.json", first.toString(), "pool-details.json", second.toString()));

        assertThat(List.of(alone, both)).allSatisfy(migrated -> {
            assertThat(migrated.path("version").asInt()).isEqualTo(2);
            assertThat(migrated.path("templates")).isEqualTo(first.path("pools"));
            assertThat(migrated.path("forgottenAt")).isEqualTo(first.path("forgottenAt"));
        });
        assertThat(both.path("pools")).isEqualTo(second.path("pools"));
        assertThat(both.path("earlier")).isEqualTo(second.path("earlier"));
    }

    private static JsonNode migrated(Map<String, String> data) {
        StoredPools read = MemoryFormat.read(Field.root(StoredMemory.map(data))).orElseThrow();
        assertThat(read.outdated()).isTrue();
        return Yaml.parse(MemoryFormat.write(read.pools()));
    }

    @Test
    void formatTwoIsWrittenAsItWasRead() {
        String stored = TextFile.resource("golden/pool-memory.json").strip();

        assertThat(MemoryFormat.write(StoredMemory.parse(stored))).isEqualTo(stored);
    }
}
