package io.gpuusher.decision.message;

import io.gpuusher.input.Text;
import java.util.Optional;
import java.util.stream.Stream;

/** The word that starts every denial and warning. docs/codes.md has an entry for each. */
public enum Code {
    UNKNOWN_RESOURCE(Severity.REFUSAL),
    NOT_OFFERED(Severity.REFUSAL),
    NO_MATCHING_NODE(Severity.REFUSAL),
    NOT_IN_ZONE(Severity.REFUSAL),
    TOO_LARGE(Severity.REFUSAL),
    UNTOLERATED_TAINT(Severity.REFUSAL),
    SHARING_LIMIT(Severity.REFUSAL),
    INVALID_REQUEST(Severity.REFUSAL),
    INVALID_ANNOTATION(Severity.REFUSAL),

    NOT_PERMITTED(Check.POLICY),
    OVER_LIMIT(Check.POLICY),
    UNEARNED_TOLERATION(Check.TOLERATION_GUARD),
    DEVICE_BYPASS(Check.DEVICE_GUARD),
    RETRY(Check.POLICY),
    UNVERIFIED(Severity.DOUBT),
    SCALE_UP_FAILING(Severity.NOTICE),
    NO_ACCELERATOR_REQUESTED(Severity.NOTICE),
    JOB_TOO_LARGE(Severity.STALL),
    OVER_QUOTA(Severity.STALL),
    QUEUE_CANNOT_ADMIT(Severity.STALL),
    WILL_STALL(Severity.STALL),
    BAD_TPU_SHAPE(Severity.STALL),

    RENAMED(Severity.NOTICE),
    TERRAFORM_DRIFT(Severity.NOTICE),
    PROBE(Severity.NOTICE);

    /** The checks that have a mode of their own. */
    public enum Check {
        PLACEMENT,
        POLICY,
        TOLERATION_GUARD,
        DEVICE_GUARD
    }

    /** The API server may cut a longer warning short. */
    static final int WARNING_LENGTH = 255;

    private final Check check;
    private final Severity usualSeverity;

    Code(Severity usualSeverity) {
        this.check = Check.PLACEMENT;
        this.usualSeverity = usualSeverity;
    }

    Code(Check check) {
        this.check = check;
        this.usualSeverity = Severity.REFUSAL;
    }

    /** The code that a message starts with. */
    public static Optional<Code> starting(String message) {
        return Stream.of(values())
                .filter(code -> message.startsWith(code.prefix()))
                .findFirst();
    }

    public Check check() {
        return check;
    }

    public Severity usualSeverity() {
        return usualSeverity;
    }

    public String prefix() {
        return "[" + name() + "] ";
    }

    Warning warn(String text) {
        return new Warning(this, Text.line(prefix() + text, WARNING_LENGTH));
    }
}
