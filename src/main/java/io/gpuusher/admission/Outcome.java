package io.gpuusher.admission;

import io.gpuusher.config.Mode;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Warning;
import io.gpuusher.input.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;

/**
 * The answer to one review, with the mode applied.
 *
 * @param verdict what happens; in audit mode always allow, while {@code code} and {@code message} still say what was found
 * @param message the denial, or the warnings, one to a line
 * @param fix a JSON Patch that would make the object admissible; empty if there is none, or none is needed
 * @param request the accelerators that it asks for, such as {@code nvidia.com/gpu=2}; empty if none
 * @param placed an account of what was, or in audit mode would be, added
 * @param refusable whether it is refused, or would be but for audit mode
 */
public record Outcome(
        Verdict verdict,
        Mode mode,
        Optional<Code> code,
        String message,
        List<Warning> warnings,
        ArrayNode patch,
        Supplier<ArrayNode> fix,
        String request,
        String placed,
        boolean refusable) {

    static Outcome untouched(Mode mode) {
        return patching(mode, Json.array(), List.of());
    }

    static Outcome patching(Mode mode, ArrayNode patch, List<Warning> warnings) {
        return new Outcome(
                warnings.isEmpty() ? Verdict.ALLOW : Verdict.WARN,
                mode,
                Warning.firstCode(warnings),
                Warning.lines(warnings),
                warnings,
                patch,
                Json::array,
                "",
                "",
                false);
    }

    /** An admission that the installed webhook has reported. It does not say what was asked for, or by which operations it patched. */
    public static Outcome reported(List<Warning> warnings, String placed) {
        return new Outcome(
                warnings.isEmpty() ? Verdict.ALLOW : Verdict.WARN,
                Mode.ENFORCE,
                Warning.firstCode(warnings),
                Warning.lines(warnings),
                warnings,
                Json.array(),
                Json::array,
                "",
                placed,
                false);
    }

    public static Outcome reportedDenial(String message) {
        return new Outcome(
                Verdict.DENY,
                Mode.ENFORCE,
                Code.starting(message),
                message,
                List.of(),
                Json.array(),
                Json::array,
                "",
                "",
                true);
    }

    /** Whether there was anything to decide: most pods ask for no accelerator. */
    public boolean isOfInterest() {
        return code.isPresent() || !request.isEmpty();
    }

    public String codeLabel() {
        return code.map(Code::name).orElse("");
    }

    Outcome alsoWarning(List<Warning> more) {
        if (more.isEmpty() || verdict == Verdict.DENY || mode == Mode.AUDIT) {
            return this;
        }
        List<Warning> all = Stream.concat(warnings.stream(), more.stream()).toList();
        return new Outcome(
                Verdict.WARN,
                mode,
                Warning.firstCode(all),
                Warning.lines(all),
                all,
                patch,
                fix,
                request,
                placed,
                refusable);
    }
}
