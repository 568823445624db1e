package io.gpuusher.admission;

/** Who asks for a judgement. All get the same checks, and differ only as this says. */
public enum Caller {
    /** Wants the patch, and never denies. */
    MUTATE,
    /** Has the last word on a pod, so judges it as it stands. It sees one object of a release at a time. */
    VALIDATE,
    /** Stands for both webhooks, and for the API server's own rules. */
    CHECK,
    /** Asks what would happen to an object if it were made again with every mode at enforce. */
    AUDIT,
    /** Asks about an object that exists, whoever owns it and whatever its namespace's mode. A pod is judged as it stands. */
    EXPLAIN;

    boolean judgesPodsAsTheyStand() {
        return this == VALIDATE || this == EXPLAIN;
    }
}
