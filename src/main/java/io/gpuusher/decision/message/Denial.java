package io.gpuusher.decision.message;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Why a pod can never run. The words and the fix are worked out on first use, since the mutating webhook needs neither. */
public final class Denial {
    private final Code code;
    private final Supplier<Explanation> explain;
    private @Nullable Explanation explanation;

    public Denial(Code code, Supplier<Explanation> explain) {
        this.code = code;
        this.explain = explain;
    }

    public Code code() {
        return code;
    }

    public Explanation explanation() {
        if (explanation == null) {
            explanation = explain.get();
        }
        return explanation;
    }

    /** One fault, and what to do about it. */
    public static Denial of(Code code, String fault, String remedy) {
        return new Denial(
                code,
                () -> new Explanation(List.of(new Explanation.Finding(code, fault, "")), List.of(), List.of(remedy)));
    }
}
