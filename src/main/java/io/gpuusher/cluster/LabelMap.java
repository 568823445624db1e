package io.gpuusher.cluster;

import io.gpuusher.input.Field;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Labels that never change. Like nodes have the same keys, so they share one table of them and each holds only its values. */
final class LabelMap extends AbstractMap<String, String> {
    private final Map<String, Integer> positions;
    private final String[] values;

    LabelMap(Field labels) {
        List<Field> members = labels.members();
        members.sort(Comparator.comparing(Field::key));
        Map<String, Integer> keys = new HashMap<>();
        values = new String[members.size()];
        for (int position = 0; position < values.length; position++) {
            keys.put(members.get(position).key().intern(), position);
            values[position] = members.get(position).text().intern();
        }
        positions = Shared.copy(Collections.unmodifiableMap(keys));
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
