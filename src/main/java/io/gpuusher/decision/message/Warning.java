package io.gpuusher.decision.message;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A warning: one line that starts with its code. */
public record Warning(Code code, String line) {
    public static Optional<Code> firstCode(List<Warning> warnings) {
        return warnings.stream().findFirst().map(Warning::code);
    }

    public static String lines(List<Warning> warnings) {
        return warnings.stream().map(Warning::line).collect(Collectors.joining("\n"));
    }
}
