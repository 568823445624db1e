package io.gpuusher.cluster;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** One copy of each value: thousands of nodes and volumes repeat the same few labels, taints and terms. */
final class Shared {
    private static final Map<Object, WeakReference<Object>> COPIES = new WeakHashMap<>();

    private static final @Nullable String[] RECENT_TEXTS = new String[4096];

    private Shared() {}

    /** Usually the same copy. Not {@link String#intern}, whose table lengthens every pause of the collector. */
    static String text(String text) {
        // Strings never change, so a race costs at most a copy.
        int slot = Math.floorMod(text.hashCode(), RECENT_TEXTS.length);
        String recent = RECENT_TEXTS[slot];
        if (recent != null && recent.equals(text)) {
            return recent;
        }
        RECENT_TEXTS[slot] = text;
        return text;
    }

    /** @param value must never change */
    @SuppressWarnings("unchecked") // Callers use only the interface that equal values share.
    static synchronized <T> T copy(T value) {
        WeakReference<Object> known = COPIES.get(value);
        Object copy = known == null ? null : known.get();
        if (copy == null) {
            COPIES.put(value, new WeakReference<>(value));
        }
        return copy == null ? value : (T) copy;
    }
}
