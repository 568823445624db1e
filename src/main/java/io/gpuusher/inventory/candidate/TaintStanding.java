package io.gpuusher.inventory.candidate;

/** How lasting a taint is on one candidate. */
public enum TaintStanding {
    /** Its pool's definition lists it. */
    LISTED,
    /** It is its pool's own by the evidence of the nodes. */
    OWN,
    /** It is remembered as its pool's own, but nothing shows that the next node will have it. It answers maybe. */
    ASSUMED,
    /** Somebody put it on this node, for a reason that we cannot tell. It is never tolerated, and answers maybe. */
    FENCE,
    /** A fence whose words say that the node is being repaired or retired. Like a cordon, it goes unmentioned. */
    REPAIR;

    public boolean isFence() {
        return this == FENCE || this == REPAIR;
    }
}
