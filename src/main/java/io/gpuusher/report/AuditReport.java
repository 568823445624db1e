package io.gpuusher.report;

import io.gpuusher.admission.Verdict;
import io.gpuusher.input.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What {@code audit} found. */
public record AuditReport(List<Item> findings, List<String> errors, AuditSummary summary) implements Report {
    public record Item(String namespace, String code, String kind, String name, boolean refused, String message) {}

    public record AuditSummary(long scanned, long refused, long other) {}

    @Override
    public int exitStatus() {
        return !errors.isEmpty() ? BAD_INPUT : summary.refused > 0 ? DENIED : OK;
    }

    @Override
    public void print(Console console) {
        grouped(findings, Item::namespace).forEach((where, inNamespace) -> {
            console.out().println("Namespace " + Text.name(where));
            grouped(inNamespace, Item::code).forEach((code, alike) -> {
                console.out()
                        .println("  " + console.paint(alike.get(0).refused() ? Verdict.DENY : Verdict.WARN, code) + " ("
                                + alike.size() + ")");
                grouped(alike, Item::message).forEach((message, same) -> {
                    console.out()
                            .println("    "
                                    + Text.names(
                                            same.stream()
                                                    .map(finding -> finding.kind() + "/" + finding.name())
                                                    .toList(),
                                            10));
                    console.out().print(message.indent(6));
                });
            });
        });
        console.out()
                .println(Text.count(summary.scanned, "object") + " scanned: " + summary.refused + " would be refused, "
                        + Text.count(summary.other, "other finding"));
    }

    private static Map<String, List<Item>> grouped(List<Item> all, Function<Item, String> key) {
        return all.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }
}
