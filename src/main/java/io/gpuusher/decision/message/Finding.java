package io.gpuusher.decision.message;

import static java.util.Comparator.comparingInt;

import com.google.common.base.Suppliers;
import io.gpuusher.model.Pod;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/**
 * One thing that a check has found. What comes of it is for the modes to say.
 *
 * @param template the path of the pod spec that it is about; empty if it is about the whole object
 * @param words worked out on first use, since a fix takes a search and {@code /mutate} needs none
 */
public record Finding(Code code, Severity severity, String template, Supplier<Explanation> words) {
    /** The gravest first, and otherwise in the order in which they were found. */
    public static final Comparator<Finding> GRAVEST_FIRST = comparingInt(finding -> finding.severity.rank());

    /** With the code's usual severity. */
    public static Finding of(Code code, Supplier<Explanation> words) {
        return new Finding(code, code.usualSeverity(), "", Suppliers.memoize(words::get));
    }

    /** One fault, and what to do about it. */
    public static Finding of(Code code, String fault, String remedy) {
        return of(
                code,
                () -> new Explanation(List.of(new Explanation.Fault(code, fault, "")), List.of(), List.of(remedy)));
    }

    /** One that a single line says. */
    public static Finding of(Code code, String line) {
        return of(code, () -> new Explanation(List.of(new Explanation.Fault(code, line, "")), List.of(), List.of()));
    }

    public Explanation explanation() {
        return words.get();
    }

    public Finding as(Severity other) {
        return new Finding(code, other, template, words);
    }

    public Finding in(Pod pod) {
        return new Finding(code, severity, pod.path(), words);
    }

    /** The same, as no more than a warning. */
    public Finding unenforceable() {
        return severity == Severity.REFUSAL ? as(Severity.UNENFORCEABLE) : this;
    }

    /** Whether the pod breaks the policy or a guard. Only their own modes can soften that. */
    public boolean isBreach() {
        return code.check() != Code.Check.PLACEMENT && severity.meansNever();
    }
}
