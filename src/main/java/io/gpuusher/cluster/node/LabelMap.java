package io.gpuusher.cluster.node;

import io.gpuusher.input.Interner;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Labels that never change. Like nodes have the same keys, so they share one table of them and each holds only its values. */
public final class LabelMap extends AbstractMap<String, String> {
    private final Map<String, Integer> positions;
    private final String[] values;

    public LabelMap(Map<String, String> labels) {
        Map<String, Integer> keys = new HashMap<>();
        values = new String[labels.size()];
        new TreeMap<>(labels).forEach((key, value) -> {
            values[keys.size()] = value.intern();
            keys.put(key.intern(), keys.size());
        });
        positions = Interner.copy(Collections.unmodifiableMap(keys));
    }

    @Override
    public @Nullable String get(Object key) {
        Integer position = positions.get(key);
        return position == null ? null : values[position];
    }

    @Override
    public boolean containsKey(Object key) {
        return positions.containsKey(key);
    }

    @Override
    public int size() {
        return values.length;
    }

    /** Asked at every heartbeat of a node, and of every remembered shape at each rebuild. */
    @Override
    @SuppressWarnings("ReferenceEquality") // Maps with the same keys share their table.
    public boolean equals(@Nullable Object other) {
        if (other instanceof LabelMap alike && positions == alike.positions) {
            return Arrays.equals(values, alike.values);
        }
        return super.equals(other);
    }

    @Override
    public int hashCode() {
        return super.hashCode();
    }

    /** The same instance for all that have these keys. */
    @Override
    public Set<String> keySet() {
        return positions.keySet();
    }

    @Override
    public Set<Entry<String, String>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<String, String>> iterator() {
                return positions.entrySet().stream()
                        .map(key -> Map.entry(key.getKey(), values[key.getValue()]))
                        .iterator();
            }

            @Override
            public int size() {
                return values.length;
            }
        };
    }
}
