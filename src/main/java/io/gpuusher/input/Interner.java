package io.gpuusher.input;

import com.google.common.collect.Interners;

/** One copy of each value: thousands of nodes and volumes repeat the same few labels, taints and terms. */
public final class Interner {
    private static final com.google.common.collect.Interner<Object> COPIES = Interners.newWeakInterner();

    private Interner() {}

    /** The one copy of a value, which must never change. */
    @SuppressWarnings("unchecked") // Callers use only the interface that equal values share.
    public static <T> T copy(T value) {
        return (T) COPIES.intern(value);
    }
}
