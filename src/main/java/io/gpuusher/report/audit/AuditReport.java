package io.gpuusher.report.audit;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.Verdict;
import io.gpuusher.admission.json.Review;
import io.gpuusher.input.Text;
import io.gpuusher.report.Console;
import io.gpuusher.report.Report;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What {@code audit} found. */
public record AuditReport(
        List<Item> findings,
        List<String> errors,
        AuditSummary summary,
        @JsonIgnore Question question) implements Report {
    /**
     * One object with a finding.
     *
     * @param pods how many of a workload's pods have a finding too
     */
    public record Item(
            String namespace, String code, String kind, String name, boolean refused, String message, long pods) {
        static Item of(Review object, Outcome outcome) {
            return new Item(
                    object.namespace(),
                    outcome.codeLabel(),
                    object.kind(),
                    object.name(),
                    outcome.verdict() == Verdict.DENY,
                    outcome.message(),
                    0);
        }

        static Item of(Review object, String code, String message) {
            return new Item(object.namespace(), code, object.kind(), object.name(), false, message, 0);
        }

        Item asPodOf(String ownerKind, String owner) {
            return new Item(namespace, code, ownerKind, owner, refused, message, 1);
        }

        /** The first stands for both, unless only the second is a refusal. */
        Item plus(Item other) {
            Item graver = other.refused && !refused ? other : this;
            return new Item(namespace, graver.code, kind, name, graver.refused, graver.message, pods + other.pods);
        }

        String title() {
            return Text.name(kind) + "/" + Text.name(name) + (pods == 0 ? "" : " (" + Text.count(pods, "pod") + ")");
        }
    }

    public record AuditSummary(long scanned, long refused, long other) {}

    @Override
    public int exitStatus() {
        return !errors.isEmpty() ? BAD_INPUT : question.fails(summary) ? DENIED : OK;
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
                                    + Text.list(same.stream().map(Item::title).toList(), 50));
                    console.out().print(message.indent(6));
                });
            });
        });
        console.out().println(Text.count(summary.scanned, "object") + " scanned: " + question.summary(summary));
    }

    private static Map<String, List<Item>> grouped(List<Item> all, Function<Item, String> key) {
        return all.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }
}
