package io.gpuusher.decision.message;

/** How bad a finding is, and how sure. */
public enum Severity {
    /** The object is refused whatever the mode: the API server will not take it, or an enforced policy cannot read it. */
    INVALID(0),
    /** The pod can never run, or may not. */
    REFUSAL(1),
    /** The same as things stand, but it is not ours to refuse: someone else places the pod, nothing runs yet, or we may be out of date. */
    UNENFORCEABLE(1),
    /** Each pod could run, but the workload will get stuck. */
    STALL(2),
    /** We cannot tell whether the pod can run. */
    DOUBT(3),
    /** The pools that we know would refuse it, and only one that we have not seen could take it. */
    LIKELY(3),
    /** It can run, and its author should know something. */
    NOTICE(3);

    private final int rank;

    Severity(int rank) {
        this.rank = rank;
    }

    /** Messages are shown by rank, the lowest first. */
    int rank() {
        return rank;
    }

    /** Whether the pod, as it is, cannot or may not run. */
    public boolean meansNever() {
        return this == INVALID || this == REFUSAL || this == UNENFORCEABLE;
    }
}
