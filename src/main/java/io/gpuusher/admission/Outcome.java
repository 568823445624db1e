package io.gpuusher.admission;

import io.gpuusher.config.Mode;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Severity;
import io.gpuusher.decision.message.Warning;
import io.gpuusher.input.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.node.ArrayNode;

/**
 * The answer to one review, with the modes applied.
 *
 * @param verdict what happens; in audit mode always allow, while {@code code} and {@code message} still say what was found
 * @param findings all of them, of which the message may show only some
 * @param code that of the finding which the message starts with
 * @param message the denial, or the warnings, one to a line
 * @param fix a JSON Patch that would make the object admissible; empty if there is none, or none is needed
 * @param request the accelerators that it asks for, such as {@code nvidia.com/gpu=2}; empty if none
 * @param placed a description of what was, or in audit mode would be, added
 * @param refusable whether it is refused, or would be but for audit mode
 */
public record Outcome(
        Verdict verdict,
        Mode mode,
        List<Finding> findings,
        Optional<Code> code,
        String message,
        List<Warning> warnings,
        ArrayNode patch,
        Supplier<ArrayNode> fix,
        String request,
        String placed,
        boolean refusable) {
    /** An admission that the installed webhook has reported. It gives only lines, so each finding's severity is inferred. */
    public static Outcome reported(List<Warning> warnings, String placed) {
        boolean doubted = warnings.stream().anyMatch(warning -> warning.code() == Code.UNVERIFIED);
        List<Finding> findings = warnings.stream()
                .map(warning -> {
                    Finding finding = Finding.of(
                                    warning.code(),
                                    warning.line()
                                            .substring(warning.code().prefix().length()))
                            .unenforceable();
                    if (finding.code() == Code.INVALID_ANNOTATION) {
                        return finding.as(Severity.NOTICE);
                    }
                    return doubted && finding.severity().meansNever() ? finding.as(Severity.LIKELY) : finding;
                })
                .toList();
        return new Outcome(
                warnings.isEmpty() ? Verdict.ALLOW : Verdict.WARN,
                Modes.reported(),
                findings,
                findings.stream().findFirst().map(Finding::code),
                Warning.lines(warnings),
                warnings,
                Json.array(),
                Json::array,
                "",
                placed,
                false);
    }

    public static Outcome reportedDenial(String message) {
        Optional<Code> code = Code.starting(message);
        return new Outcome(
                Verdict.DENY,
                Modes.reported(),
                code.stream()
                        .map(each ->
                                Finding.of(each, message.substring(each.prefix().length())))
                        .toList(),
                code,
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

    /** Whether it is in audit mode, so that nothing comes of it but a record. */
    public boolean isOnlyRecorded() {
        return Modes.onlyRecords(mode);
    }

    public String codeLabel() {
        return code.map(Code::name).orElse("");
    }
}
