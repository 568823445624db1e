package io.gpuusher.decision;

import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** A warning: one line that starts with its code. */
public record Notice(Code code, String line) {
    public static Optional<Code> firstCode(List<Notice> notices) {
        return notices.isEmpty() ? Optional.empty() : Optional.of(notices.get(0).code);
    }

    public static String lines(List<Notice> notices) {
        StringJoiner lines = new StringJoiner("\n");
        notices.forEach(notice -> lines.add(notice.line));
        return lines.toString();
    }
}
