package io.gpuusher.input;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;

/** One copy of each value: thousands of nodes and volumes repeat the same few labels, taints and terms. */
public final class Interner {
    private static final Map<Object, WeakReference<Object>> COPIES = new WeakHashMap<>();

    private Interner() {}

    /** The one copy of a value, which must never change. */
    @SuppressWarnings("unchecked") // Callers use only the interface that equal values share.
    public static synchronized <T> T copy(T value) {
        WeakReference<Object> known = COPIES.get(value);
        Object copy = known == null ? null : known.get();
        if (copy == null) {
            COPIES.put(value, new WeakReference<>(value));
        }
        return copy == null ? value : (T) copy;
    }
}
