package io.gpuusher.catalog;

/** What a taint means for a pod that asks for an accelerator. */
public enum TaintClass {
    /** Keeps other pods off accelerator nodes: always tolerated. */
    ACCELERATOR,
    /** Comes and goes with a node's health: never tolerated, and no reason to deny. */
    LIFECYCLE,
    /** Guards the cluster's own nodes: never tolerated. */
    SYSTEM,
    /** Someone's choice, such as a team's or spot capacity: tolerated only for a pod that names the pool. */
    RESERVED
}
