package io.gpuusher.inventory;

import java.util.Set;

/**
 * The parts of the inventory that an answer rests on, and that must be current for it to stand.
 *
 * @param refusal whether the answer says that a pod can never run, rather than that it may not
 */
public record Basis(String namespace, Set<Part> parts, boolean refusal) {
    public enum Part {
        NAMESPACE,
        CANDIDATES,
        VOLUMES,
        CLAIMS,
        QUOTAS
    }
}
