package io.gpuusher.decision.message;

import java.util.List;
import java.util.StringJoiner;

/** A warning: one line that starts with its code. */
public record Warning(Code code, String line) {

    public static String lines(List<Warning> warnings) {
        StringJoiner lines = new StringJoiner("\n");
        warnings.forEach(warning -> lines.add(warning.line));
        return lines.toString();
    }
}
