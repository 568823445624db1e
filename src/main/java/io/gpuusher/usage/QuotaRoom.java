package io.gpuusher.usage;

import java.util.Map;

/** What a ResourceQuota that covers all its namespace's pods has left, by the keys of its limits. */
public record QuotaRoom(String namespace, String name, Map<String, Long> left) {}
