package io.gpuusher.catalog;

/** What a resource name stands for. */
public enum ResourceKind {
    /** CPU, memory, storage and huge pages. */
    STANDARD,
    ACCELERATOR,
    /** Any other device that nodes advertise, such as EFA. */
    COMPANION,
    /** Never looked for on nodes. */
    IGNORED,
    UNKNOWN
}
