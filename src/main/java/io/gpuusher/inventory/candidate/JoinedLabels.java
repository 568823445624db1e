package io.gpuusher.inventory.candidate;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Two maps with no key in common, read as one. Hundreds of NodePools times a hundred machine types then cost no copies. */
public final class JoinedLabels extends AbstractMap<String, String> {
    private final Map<String, String> first;
    private final Map<String, String> second;

    public JoinedLabels(Map<String, String> first, Map<String, String> second) {
        this.first = first;
        this.second = second;
    }

    @Override
    public @Nullable String get(Object key) {
        return first.containsKey(key) ? first.get(key) : second.get(key);
    }

    @Override
    public boolean containsKey(Object key) {
        return get(key) != null;
    }

    @Override
    public Set<Entry<String, String>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<String, String>> iterator() {
                return Stream.concat(first.entrySet().stream(), second.entrySet().stream())
                        .iterator();
            }

            @Override
            public int size() {
                return first.size() + second.size();
            }
        };
    }
}
