package io.gpuusher.decision.message;

import io.gpuusher.input.Text;
import java.util.Optional;
import java.util.stream.Stream;

/** The word that starts every denial and warning. docs/codes.md has an entry for each. */
public enum Code {
    UNKNOWN_RESOURCE,
    NOT_OFFERED,
    NO_MATCHING_NODE,
    NOT_IN_ZONE,
    TOO_LARGE,
    UNTOLERATED_TAINT,
    SHARING_LIMIT,
    INVALID_REQUEST,
    INVALID_ANNOTATION,
    NOT_PERMITTED,
    OVER_LIMIT,
    UNEARNED_TOLERATION,
    DEVICE_BYPASS,
    UNVERIFIED,
    JOB_TOO_LARGE,
    OVER_QUOTA,
    QUEUE_CANNOT_ADMIT,
    WILL_STALL,
    BAD_TPU_SHAPE,
    RENAMED,
    TERRAFORM_DRIFT,
    PROBE;

    /** The API server may cut a longer warning short. */
    static final int WARNING_LENGTH = 255;

    /** The code that a message starts with. */
    public static Optional<Code> starting(String message) {
        return Stream.of(values())
                .filter(code -> message.startsWith(code.prefix()))
                .findFirst();
    }

    public String prefix() {
        return "[" + name() + "] ";
    }

    public Warning warn(String text) {
        return new Warning(this, Text.line(prefix() + text, WARNING_LENGTH));
    }

    /** Whether it names a reason to refuse a pod, although a mode may make a warning of it. */
    public boolean isDenial() {
        return compareTo(UNVERIFIED) < 0;
    }

    /** Whether it is about a workload's pods together, each of which could run. */
    public boolean isAboutTheJob() {
        return compareTo(UNVERIFIED) > 0 && compareTo(RENAMED) < 0;
    }
}
