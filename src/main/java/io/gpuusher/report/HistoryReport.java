package io.gpuusher.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import io.gpuusher.history.HourlyCounts;
import io.gpuusher.history.Ledger;
import io.gpuusher.input.Json;
import io.gpuusher.input.Text;
import io.gpuusher.input.Times;
import java.io.PrintStream;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.text.StringEscapeUtils;

/**
 * What {@code history} found.
 *
 * @param entries the most frequent first
 * @param dropped the refusals that there was no room to keep
 */
public record HistoryReport(List<HistoryReport.Line> entries, long dropped) implements Report {
    private static final int SHOWN = 10;
    private static final int WIDTH = 100;

    /**
     * One refusal, counted over the period asked for.
     *
     * @param message the latest
     */
    public record Line(
            String namespace,
            String kind,
            String name,
            String user,
            String code,
            String verdict,
            boolean refusable,
            long count,
            String firstSeen,
            String lastSeen,
            String message) {}

    /** What {@code --by} adds up by. The fields in which a group's records differ are left empty. */
    public enum Grouping {
        NAMESPACE,
        USER,
        CODE;

        private String of(Ledger.Subject subject) {
            return switch (this) {
                case NAMESPACE -> subject.namespace();
                case USER -> subject.user();
                case CODE -> subject.code();
            };
        }
    }

    public static HistoryReport of(Ledger ledger, Optional<Grouping> by) {
        Collection<List<Map.Entry<Ledger.Subject, Ledger.Occurrences>>> groups = ledger.records().entrySet().stream()
                .collect(groupingBy(each ->
                        by.<Object>map(grouping -> grouping.of(each.getKey())).orElse(each.getKey())))
                .values();
        return new HistoryReport(
                groups.stream()
                        .map(HistoryReport::line)
                        .sorted(Comparator.comparingLong((Line line) -> -line.count)
                                .thenComparing(Line::lastSeen, Comparator.reverseOrder())
                                .thenComparing(Line::toString))
                        .toList(),
                ledger.dropped().values().stream()
                        .mapToLong(HourlyCounts::total)
                        .sum());
    }

    private static Line line(List<Map.Entry<Ledger.Subject, Ledger.Occurrences>> group) {
        Function<Function<Ledger.Subject, String>, String> common = field -> {
            List<String> values = group.stream()
                    .map(each -> field.apply(each.getKey()))
                    .distinct()
                    .toList();
            return values.size() == 1 ? values.get(0) : "";
        };
        Ledger.Occurrences all = group.stream()
                .map(Map.Entry::getValue)
                .reduce(Ledger.Occurrences::plus)
                .orElseThrow();
        return new Line(
                common.apply(Ledger.Subject::namespace),
                common.apply(Ledger.Subject::kind),
                common.apply(Ledger.Subject::name),
                common.apply(Ledger.Subject::user),
                common.apply(Ledger.Subject::code),
                common.apply(Ledger.Subject::verdict),
                group.stream().anyMatch(each -> each.getKey().refusable()),
                all.counts().total(),
                Times.format(all.firstSeen()),
                Times.format(all.lastSeen()),
                all.message());
    }

    @Override
    public int exitStatus() {
        return OK;
    }

    @Override
    public void print(Console console) {
        PrintStream out = console.out();
        if (entries.isEmpty()) {
            out.println("Nothing was refused in that time.");
        } else {
            Table table = new Table("COUNT", "LAST", "NAMESPACE", "OBJECT", "USER", "CODE", "RESULT");
            for (Line line : entries.subList(0, Math.min(SHOWN, entries.size()))) {
                table.add(
                        Long.toString(line.count),
                        line.lastSeen.substring(5, 10),
                        line.namespace,
                        line.name.isEmpty() ? "" : line.kind.toLowerCase(Locale.ROOT) + "/" + line.name,
                        line.user.replaceFirst("^system:serviceaccount:(kube-system:)?", ""),
                        line.code,
                        result(line));
                table.note(remedy(line.message));
            }
            table.print(out, WIDTH);
            out.println();
            out.println(entries.stream().mapToLong(Line::count).sum() + " in all."
                    + (entries.size() > SHOWN
                            ? " " + (entries.size() - SHOWN) + " more rows are left out; use -n, --by or -o csv."
                            : ""));
        }
        if (dropped > 0) {
            out.println(dropped + " more were counted, but there was no room to keep them.");
        }
    }

    private static String result(Line line) {
        return switch (line.verdict) {
            case "deny" -> "refused";
            case "warn" -> "warned";
            case "allow" -> "audited";
            default -> "";
        };
    }

    /** The fix, or else the last sentence, which is where a message says what to do. */
    private static String remedy(String message) {
        List<String> sentences = List.of(message.split("\\s*\n\\s*|(?<=\\.) (?=[A-Z])"));
        return sentences.stream()
                .filter(sentence -> sentence.contains("Fix: "))
                .findFirst()
                .orElse(Iterables.getLast(sentences, ""))
                .replaceFirst("^\\[[A-Z_]+] ", "");
    }

    public void printCsv(PrintStream out) {
        out.println("namespace,kind,name,user,code,verdict,refusable,count,firstSeen,lastSeen,message");
        entries.forEach(line -> out.println(Json.MAPPER
                .valueToTree(line)
                .valueStream()
                .map(value -> cell(value.asString()))
                .collect(joining(","))));
    }

    /** A spreadsheet would run a cell that starts like a formula. */
    private static String cell(String text) {
        String line = Text.line(text.replaceAll("\\s*\n\\s*", " "), 4_000);
        return StringEscapeUtils.escapeCsv(line.matches("\\s*[-=+@].*") ? "'" + line : line);
    }
}
