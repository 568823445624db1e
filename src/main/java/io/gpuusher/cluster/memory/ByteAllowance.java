package io.gpuusher.cluster.memory;

import io.gpuusher.input.Json;

/** The bytes that are left for the items of a stored list. */
final class ByteAllowance {
    private static final int ENVELOPE = 100;

    private long left;

    ByteAllowance(int bytes) {
        left = (long) bytes - ENVELOPE;
    }

    boolean takes(Object item) {
        left -= Json.MAPPER.writeValueAsBytes(item).length + 1;
        return left >= 0;
    }
}
