package io.gpuusher.report.check;

import io.gpuusher.input.Field;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The templates that the documents of Helm's output were rendered from. */
final class HelmSources {
    private static final String MARK = "# Source: ";

    /** By the line at which each document, or its mark, is. */
    private final NavigableMap<Integer, String> byLine = new TreeMap<>();

    /** Takes a piece of a file that starts with a document. */
    HelmSources(String text, int linesBefore) {
        int number = linesBefore;
        for (String line : text.contains(MARK) ? text.lines().toList() : List.<String>of()) {
            number++;
            if (line.startsWith("---") || line.startsWith(MARK)) {
                byLine.put(
                        number,
                        line.startsWith(MARK) ? line.substring(MARK.length()).strip() : "");
            }
        }
    }

    /** Empty if the object does not say. */
    String of(Field object) {
        return Optional.ofNullable(byLine.floorEntry(object.line()))
                .map(Map.Entry::getValue)
                .orElse("");
    }
}
