package io.gpuusher.cluster.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.input.Field;
import io.gpuusher.support.Yaml;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LabelMapTest {
    private static Map<String, String> labels(String text) {
        return new LabelMap(Field.root(Yaml.parse(text)).textMap());
    }

    @Test
    void isAMapLikeAnyOther() {
        Map<String, String> labels = labels("{b: '2', a: '1', c: ''}");
        Map<String, String> plain = Map.of("a", "1", "b", "2", "c", "");
        assertThat(labels).isEqualTo(plain).hasSameHashCodeAs(plain).doesNotContainKey("d");
        assertThat(Map.copyOf(labels)).isEqualTo(plain);
        assertThat(labels).isEqualTo(labels("{a: '1', b: '2', c: ''}")).isNotEqualTo(labels("{a: '2', b: '1', c: ''}"));
    }

    @Test
    void likeNodesShareTheirKeys() {
        Map<String, String> first = labels("{a: '1', b: '2'}");
        assertThat(labels("{b: '3', a: '4'}").keySet()).isSameAs(first.keySet());
        assertThat(first).containsEntry("b", "2");
    }
}
