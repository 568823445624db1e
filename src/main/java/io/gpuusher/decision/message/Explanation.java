package io.gpuusher.decision.message;

import io.gpuusher.input.Text;
import io.gpuusher.model.PodEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A denial in words.
 *
 * @param findings independent faults; the first names the denial
 * @param fix edits that the decision has confirmed would admit the pod; none if there are no such edits
 * @param remedy lines that say the fix and what it costs, or else what an administrator can do; most important first
 */
public record Explanation(List<Finding> findings, List<PodEdit> fix, List<String> remedy) {

    private static final int MESSAGE_LENGTH = 999;
    private static final int REMEDY_LENGTH = 620;
    private static final int FINDINGS_SHOWN = 3;
    private static final Pattern STEPS = Pattern.compile("(?<=;) ");
    private static final String INDENT = "\n  ";

    /**
     * One fault.
     *
     * @param fault what was asked, and which field asked it
     * @param instead what exists instead; may be empty
     */
    public record Finding(Code code, String fault, String instead) {}

    /** The denial's message, which is under 1,000 characters on any cluster. */
    public String message() {
        // Whole lines only, since half an instruction misleads.
        StringBuilder ending = new StringBuilder();
        for (String line : remedy) {
            if (ending.isEmpty() || ending.length() + line.length() < REMEDY_LENGTH) {
                ending.append(INDENT).append(Text.line(line, REMEDY_LENGTH));
            }
        }
        List<Finding> shown = shown();
        StringBuilder message = new StringBuilder();
        for (int i = 0; i < shown.size(); i++) {
            Finding finding = shown.get(i);
            int room = (MESSAGE_LENGTH - ending.length() - message.length()) / (shown.size() - i) - 1;
            String fault = Text.line(finding.code.prefix() + finding.fault, room);
            message.append(i == 0 ? "" : "\n").append(fault);
            int left = room - fault.length() - INDENT.length();
            if (!finding.instead.isEmpty() && left > 20) {
                message.append(INDENT).append(Text.line(finding.instead, left));
            }
        }
        return message.append(ending).toString();
    }

    /** The same for a pod that is let through: as few one-line warnings as will hold it. */
    public List<Warning> warnings() {
        List<Warning> warnings = new ArrayList<>();
        List<Finding> shown = shown();
        for (int i = 0; i < shown.size(); i++) {
            Finding finding = shown.get(i);
            String line = finding.fault;
            for (String sentence : Stream.concat(
                            Stream.of(finding.instead),
                            i == shown.size() - 1 ? remedy.stream().flatMap(STEPS::splitAsStream) : Stream.empty())
                    .toList()) {
                if (finding.code.prefix().length() + line.length() + sentence.length() < Code.WARNING_LENGTH) {
                    line = (line + " " + sentence).strip();
                } else if (!sentence.isEmpty()) {
                    warnings.add(finding.code.warn(line));
                    line = sentence;
                }
            }
            warnings.add(finding.code.warn(line));
        }
        return warnings;
    }

    private List<Finding> shown() {
        return findings.subList(0, Math.min(findings.size(), FINDINGS_SHOWN));
    }
}
