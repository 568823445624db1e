package io.gpuusher.inventory;

import io.gpuusher.input.Text;

/** Where a candidate comes from. */
public enum Source {
    NODE,
    DECLARED,
    REMEMBERED,
    KARPENTER,
    COMPUTE_CLASS,
    MACHINE_SET,
    AUTOSCALER,
    DRA,
    UNSEEN;

    /** The spelling in metrics and reports. */
    public String label() {
        return Text.label(this);
    }
}
