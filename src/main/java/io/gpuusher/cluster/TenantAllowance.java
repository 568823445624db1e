package io.gpuusher.cluster;

import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Bounds what is kept of one kind that tenants make: for each object, and for each namespace. docs/limits.md gives the figures. Not thread-safe. */
final class TenantAllowance {
    private static final int PER_OBJECT = 32 << 10;
    private static final int PER_NAMESPACE = 4 << 20;

    /** One namespace may have tens of thousands of pods, so those of an ordinary size are not charged. */
    private static final int ORDINARY_POD = 4 << 10;

    /** Roughly the bytes that a value and an entry take beside their text. */
    private static final int VALUE = 8;

    private final Map<String, Integer> byKey = new HashMap<>();
    private final Map<String, Integer> byNamespace = new HashMap<>();

    /** Throws an {@link InputException} if the fields that we keep of an object are too large. */
    static int size(Field object) {
        long size = size(object.node());
        if (size > PER_OBJECT) {
            throw new InputException("its fields that bear on placement take more than " + (PER_OBJECT >> 10) + " KiB");
        }
        return (int) size;
    }

    private static long size(JsonNode node) {
        long size = VALUE + (node.isContainer() ? 0L : node.asString("").length());
        for (JsonNode child : node) {
            size += size(child);
        }
        for (String name : node.propertyNames()) {
            size += name.length();
        }
        return size;
    }

    /** Charges an object in place of its last version, and says whether its namespace has room for it. */
    boolean charge(String key, int size) {
        release(key);
        if (byNamespace.getOrDefault(namespace(key), 0) + size > PER_NAMESPACE) {
            return false;
        }
        byKey.put(key, size);
        byNamespace.merge(namespace(key), size, Integer::sum);
        return true;
    }

    /** Charges only what an object takes beyond an ordinary pod, and says whether there is room for that. */
    boolean chargeExcess(String key, Field object) {
        release(key);
        long size = size(object.node());
        return size <= ORDINARY_POD || (size <= PER_OBJECT && charge(key, (int) size - ORDINARY_POD));
    }

    void release(String key) {
        Integer size = byKey.remove(key);
        if (size != null) {
            byNamespace.computeIfPresent(namespace(key), (unused, total) -> total.equals(size) ? null : total - size);
        }
    }

    boolean holdsAnyOf(String namespace) {
        return byNamespace.containsKey(namespace);
    }

    static String namespace(String key) {
        return key.substring(0, Math.max(0, key.indexOf('/')));
    }
}
