package io.gpuusher.inventory;

import io.gpuusher.model.Term;
import java.util.List;
import java.util.Map;

/**
 * Where volumes confine the pods that use them. What is not listed constrains nothing.
 *
 * @param claims by {@code namespace/name}
 * @param classes by name, for claims that a pod brings along
 */
public record Storage(Map<String, List<Term>> claims, Map<String, List<Term>> classes) {}
