package io.gpuusher.input;

/** Bounds on input, each well above real use. docs/limits.md lists them. */
public final class Limits {
    /** The API server stores up to 3 MiB an object, and a review of an update carries two. */
    public static final int BODY_BYTES = 7 << 20;

    public static final int FILE_BYTES = 128 << 20;
    /** A cluster's objects are read one at a time, so only a pipe is held to the limit above. */
    public static final int CLUSTER_FILE_BYTES = 2_000 << 20;

    public static final int CONFIG_BYTES = 1 << 20;
    /** Any JSON name, or string that is kept. etcd stores no object as large. */
    public static final int TEXT_CHARS = 2 << 20;

    public static final int DEPTH = 200;
    /** Values kept from one review or cluster object; fields that are skipped do not count. */
    public static final int KEPT_VALUES = 50_000;
    /** Values that aliases may add to one YAML document. */
    public static final int ALIASED_VALUES = 1_000_000;

    private Limits() {}
}
