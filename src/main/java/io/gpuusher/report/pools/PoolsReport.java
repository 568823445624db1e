package io.gpuusher.report.pools;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.gpuusher.admission.Verdict;
import io.gpuusher.cluster.Cluster;
import io.gpuusher.config.Config;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.policy.NamespaceRules;
import io.gpuusher.policy.PolicyNotes;
import io.gpuusher.policy.UnknownNames;
import io.gpuusher.report.ClusterReading;
import io.gpuusher.report.Console;
import io.gpuusher.report.Table;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** What {@code pools} found. */
public record PoolsReport(
        boolean complete,
        List<String> reasons,
        List<PoolSummary> pools,
        List<String> policyNotes,
        List<ZoneSummary> byZone,
        String basis, @JsonIgnore List<String> unknownNames, @JsonIgnore boolean someClosed) {
    private static final int WIDTH = 100;

    public enum View {
        NARROW,
        WIDE,
        BY_ZONE
    }

    /** With a namespace, only what that may use once the policy is enforced. */
    public static PoolsReport of(ClusterReading reading, Optional<String> namespace, Console console) { Snapshot snapshot = reading.snapshot();
reading.nameUnreadable(snapshot, console);
        Inventory inventory = snapshot.inventory();
        CandidateIndex index = inventory.index();
        CandidateSet closed = namespace.map(new NamespaceRules(snapshot)::closedTo)
                .orElse(CandidateSet.NONE);
        List<String> reasons = Stream.concat(
                        inventory.blindSpots().stream(),
                        index.candidates().stream().filter(PoolSummary::isGuess).map(Candidate::doubt))
                .distinct()
                .toList();
        List<Candidate> shown = index.all()
                .without(closed)
                .positions()
                .mapToObj(index::candidate)
                .filter(candidate -> !candidate.source().equals(Source.UNSEEN)
                        && candidate.capacity().mayHaveAccelerator(index.vocabulary()))
                .toList();
        Optional<Map<String, Map<String, Long>>> usage = reading.mayKnowPods() ? reading.usage(console) : Optional.empty();
        return new PoolsReport(
                reasons.isEmpty(),
                reasons,
                PoolSummary.of(shown, usage, inventory),
                PolicyNotes.of(snapshot),
                ZoneSummary.of(shown, usage, index.vocabulary()),
                basis(snapshot, reading.cluster()), inventory.blindSpots().isEmpty() ? UnknownNames.in(snapshot) : List.of(), !closed.isEmpty()); }

/** What the list, and so every denial, rests on. */
private static String basis(Snapshot snapshot, Cluster cluster) {
if (snapshot.config().inventory() != Config.Completeness.AUTO) {
 return "The configuration says that the inventory is " + Text.label(snapshot.config().inventory()) + "."; }
if (cluster.hasAutoscaler()) { return "Every group in the cluster-autoscaler's status is accounted for."; }
return "No cluster-autoscaler status was found, so this rests on today's nodes" + (snapshot.inventory().poolsAreObjects() ? ", the provisioners' objects" : "")
 + " and on declared and remembered pools. If something else can add GPU nodes, declare its pools or set inventory: partial."; }

    public void print(View view, Console console) {
        PrintStream out = console.out();
        if (pools.isEmpty()) {
            out.println(
                    someClosed
                            ? "The policy leaves this namespace no known accelerator pool."
                            : "No accelerator pools are known.");
        } else if (view == View.BY_ZONE) {
            ZoneSummary.draw(byZone, out);
        } else {
            table(view).print(out, view == View.WIDE ? Integer.MAX_VALUE : WIDTH);
        }
        out.println();
        out.println(complete ? WordUtils.wrap(basis, WIDTH, "\n", true) : console.paint(Verdict.WARN, "There may be other pools:"));
        reasons.forEach(gap -> item(gap, out));
        if (!policyNotes.isEmpty()) {
            out.println(console.paint(Verdict.WARN, "The policy needs a look:"));
            policyNotes.forEach(note -> item(note, out));
        }
    }

    private static void item(String text, PrintStream out) {
        out.println("  - " + WordUtils.wrap(Text.line(text, 500), WIDTH - 4, "\n    ", true));
    }

    private Table table(View view) {
boolean wide = view == View.WIDE;
        Map<String, Function<PoolSummary, Object>> columns = new LinkedHashMap<>();
        columns.put("POOL", PoolSummary::name);
        columns.put("MODEL", pool -> String.join(",", pool.models()));
        columns.put("ZONES", pool -> wide ? String.join(",", pool.zones()) : abridged(pool.zones()));
        columns.put("NODES", pool -> pool.nodes() + (pool.maxNodes() == null ? "" : "/" + pool.maxNodes()));
        columns.put("GPUS", pool -> pool.gpus().total());
        if (pools.stream().anyMatch(pool -> pool.gpus().used() != null)) {
            columns.put("USED", pool -> Objects.toString(pool.gpus().used(), ""));
            columns.put("FREE", pool -> Objects.toString(pool.gpus().free(), ""));
        }
        columns.put("MAX", pool -> Objects.toString(pool.maxGpus(), ""));
        if (wide) {
            columns.put(
                    "LARGEST NODE",
                    pool -> pool.largestNode().entrySet().stream()
                            .map(Object::toString)
                            .collect(Collectors.joining(",")));
            columns.put(
                    "INJECTED TAINTS", pool -> String.join(",", pool.taints().injected()));
            columns.put(
                    "RESERVED TAINTS", pool -> String.join(",", pool.taints().reserved()));
        }
        columns.put("SOURCE", pool -> String.join(",", pool.sources()));
        Table table = new Table(columns.keySet().toArray(String[]::new));
        pools.forEach(pool -> table.add(columns.values().stream()
                .map(column -> column.apply(pool).toString())
                .toArray(String[]::new)));
        return table;
    }

    /** Such as {@code us-east1-{b,c}}. */
    private static String abridged(List<String> zones) {
        return zones.stream()
                .collect(Collectors.groupingBy(
                        zone -> zone.substring(0, zone.length() - 1),
                        LinkedHashMap::new,
                        Collectors.mapping(zone -> zone.substring(zone.length() - 1), Collectors.joining(","))))
                .entrySet()
                .stream()
                .map(region -> region.getKey()
                        + (region.getValue().length() == 1 ? region.getValue() : "{" + region.getValue() + "}"))
                .collect(Collectors.joining(","));
    }
}
