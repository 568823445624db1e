package io.gpuusher.report;

import io.gpuusher.input.Text;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Aligned columns, as kubectl prints them. */
public final class Table {
    private static final int NARROWEST = 12;

    private final List<List<String>> rows = new ArrayList<>();

    private final Map<Integer, String> notes = new HashMap<>();

    public Table(String... headings) {
        add(headings);
    }

    public void add(String... cells) {
        rows.add(Arrays.stream(cells)
                .map(cell -> cell.isEmpty() ? "-" : Text.line(cell, 400))
                .toList());
    }

    /** A line of its own under the last row. */
    public void note(String text) {
        notes.put(rows.size() - 1, text);
    }

    public void print(PrintStream out) {
        print(out, Integer.MAX_VALUE);
    }

    /** Cuts the widest columns until it fits. */
    public void print(PrintStream out, int width) {
        int[] widths = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        for (int over = IntStream.of(widths).sum() + 2 * (widths.length - 1) - width; over > 0; over--) {
            int widest = IntStream.range(0, widths.length)
                    .boxed()
                    .max(Comparator.comparingInt(column -> widths[column]))
                    .orElseThrow();
            widths[widest] = Math.max(NARROWEST, widths[widest] - 1);
        }
        for (int at = 0; at < rows.size(); at++) {
            List<String> row = rows.get(at);
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = Text.line(row.get(column), widths[column]);
                line.append(cell).append(" ".repeat(widths[column] - cell.length() + 2));
            }
            out.println(line.toString().stripTrailing());
            if (notes.containsKey(at)) {
                out.println(Text.line(" ".repeat(widths[0] + 2) + notes.get(at), width));
            }
        }
    }
}
