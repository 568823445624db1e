package io.gpuusher.decision.context;

import io.gpuusher.config.Config;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.index.CandidateSet;

/** All that a decision reads beside the pod. */
public record DecisionContext(Inventory inventory, Config config, NodeAccess access) {
    /** As if there were only these candidates. */
    public DecisionContext within(CandidateSet some) {
        return new DecisionContext(inventory.within(some), config, access);
    }
}
