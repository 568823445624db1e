package io.gpuusher.decision.context;

import io.gpuusher.inventory.index.CandidateSet;

/** What the policy makes of a namespace's pods. The decision asks, and needs to know no rule and no mode. */
@FunctionalInterface
public interface NodeAccess {
    NodeAccess UNRESTRICTED = (namespace, offering) -> AllowedNodes.ALL;

    /**
     * The nodes that a pod of this namespace may use.
     *
     * @param offering the candidates that have the pod's accelerators
     */
    AllowedNodes of(String namespace, CandidateSet offering);
}
