package io.gpuusher.decision.message;

import io.gpuusher.input.Text;
import io.gpuusher.model.PodEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A finding in words.
 *
 * @param faults independent faults; the first names the denial
 * @param fix edits that the decision has confirmed would admit the pod; none if there are no such edits
 * @param remedy lines that say the fix and what it costs, or else what an administrator can do; most important first
 */
public record Explanation(List<Fault> faults, List<PodEdit> fix, List<String> remedy) {

    private static final int MESSAGE_LENGTH = 999;
    private static final int REMEDY_LENGTH = 620;
    private static final int FAULTS_SHOWN = 3;

    private static final String INDENT = "\n  ";

    /** One fault.
     *
     * @param text what was asked, and which field asked it
     * @param instead what exists instead; may be empty
     */
    public record Fault(Code code, String text, String instead) {}

    /** The explanations of several templates as one. Each remedy's first line comes before any second one. */
    public static Explanation merged(List<Explanation> all) {
        return all.size() == 1
                ? all.get(0)
                : new Explanation(
                        all.stream()
                                .flatMap(each -> each.faults.stream())
                                .distinct()
                                .toList(),
                        List.of(),
                        Stream.concat(
                                        all.stream()
                                                .flatMap(each ->
                                                        each.remedy.stream().limit(1)),
                                        all.stream()
                                                .flatMap(each ->
                                                        each.remedy.stream().skip(1)))
                                .distinct()
                                .toList());
    }

    /** The denial's message, which is under 1,000 characters on any cluster. */
    public String message() {
        // Whole lines only, since half an instruction misleads.
        StringBuilder ending = new StringBuilder();
        for (String line : remedy) {
            if (ending.isEmpty() || ending.length() + line.length() < REMEDY_LENGTH) {
                ending.append(INDENT).append(Text.line(line, REMEDY_LENGTH));
            }
        }
        List<Fault> shown = shown();
        StringBuilder message = new StringBuilder();
        for (int i = 0; i < shown.size(); i++) {
            Fault each = shown.get(i);
            int room = (MESSAGE_LENGTH - ending.length() - message.length()) / (shown.size() - i) - 1;
            String fault = Text.line(each.code.prefix() + each.text, room);
            message.append(i == 0 ? "" : "\n").append(fault);
            int left = room - fault.length() - INDENT.length();
            if (!each.instead.isEmpty() && left > 20) {
                message.append(INDENT).append(Text.line(each.instead, left));
            }
        }
        return message.append(ending).toString();
    }

    /** The same for a pod that is let through: one warning for each fault, and a further one only for the whole sentences that it has no room for. */
    public List<Warning> warnings() {
        List<Warning> warnings = new ArrayList<>();
        List<Fault> shown = shown();
        for (int i = 0; i < shown.size(); i++) {
            Fault fault = shown.get(i);
            int room = Code.WARNING_LENGTH - fault.code.prefix().length();
            List<String> sentences = new ArrayList<>(List.of(fault.instead));
            for (String line : i == shown.size() - 1 ? remedy : List.<String>of()) {
                sentences.addAll(
                        line.length() <= room
                                ? List.of(line)
                                : List.of(line.replace("; ", ".\nAlso ").split("\n")));
            }
            String line = fault.text;
            for (String sentence : sentences) {
                if (line.length() + sentence.length() < room) {
                    line = (line + " " + sentence).strip();
                } else if (!sentence.isEmpty()) {
                    warnings.add(fault.code.warn(line));
                    line = sentence;
                }
            }
            warnings.add(fault.code.warn(line));
        }
        return warnings;
    }

    private List<Fault> shown() {
        return faults.subList(0, Math.min(faults.size(), FAULTS_SHOWN));
    }
}
