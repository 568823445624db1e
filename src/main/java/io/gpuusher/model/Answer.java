package io.gpuusher.model;

/** Whether a candidate suits a pod. Only {@link #NO} can lead to a denial. */
public enum Answer {
    NO,
    MAYBE,
    YES;

    public static Answer of(boolean yes) {
        return yes ? YES : NO;
    }
}
