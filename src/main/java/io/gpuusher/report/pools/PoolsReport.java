package io.gpuusher.report.pools;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.gpuusher.admission.Verdict;
import io.gpuusher.cluster.Cluster;
import io.gpuusher.cluster.Installation;
import io.gpuusher.config.Config;
import io.gpuusher.diagnosis.PoolTotals;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.PoolFacts;
import io.gpuusher.inventory.ScaleUp;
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
import io.gpuusher.usage.Usage;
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
        String basis,
        List<String> drift,
        @JsonIgnore List<String> unknownNames,
        @JsonIgnore boolean someClosed) {
    private static final int WIDTH = 100;

    public enum View {
        NARROW,
        WIDE,
        BY_ZONE
    }

    /** With a namespace, only what that may use once the policy is enforced. */
    public static PoolsReport of(ClusterReading reading, Optional<String> namespace, Console console) {
        Snapshot snapshot = reading.snapshot();
        reading.nameUnreadable(snapshot, console);
        Inventory inventory = snapshot.inventory();
        CandidateIndex index = inventory.index();
        CandidateSet closed =
                namespace.map(new NamespaceRules(snapshot)::closedTo).orElse(CandidateSet.NONE);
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
        Usage usage = reading.isSilentOnPods() ? reading.usage().withPodsUnknown() : reading.usage();
        Optional<PoolTotals> totals =
                usage.knowsPods() ? Optional.of(PoolTotals.of(snapshot, usage, "")) : published(reading, console);
        return new PoolsReport(
                reasons.isEmpty(),
                reasons,
                PoolSummary.of(shown, usage, totals, inventory),
                PolicyNotes.of(snapshot),
                ZoneSummary.of(shown, usage, index.vocabulary()),
                basis(snapshot, reading.cluster()),
                inventory.pools().values().stream()
                        .map(PoolFacts::drift)
                        .filter(line -> !line.isEmpty())
                        .sorted()
                        .toList(),
                inventory.blindSpots().isEmpty() ? UnknownNames.in(snapshot) : List.of(),
                !closed.isEmpty());
    }

    /** What the monitor last counted, for someone who may not list pods. */
    private static Optional<PoolTotals> published(ClusterReading reading, Console console) {
        Optional<PoolTotals> totals = reading.api()
                .flatMap(api -> Installation.find(api).read(PoolTotals.CONFIG_MAP, PoolTotals.KEY, api))
                .map(Documents::single)
                .filter(json -> json.get("version").number(0) == PoolTotals.VERSION)
                .map(json -> json.as(PoolTotals.class));
        totals.filter(found -> found.isStale(reading.time().orElseThrow()))
                .ifPresent(found -> console.err()
                        .println("warning: what is used and free is stale; the monitor last counted at "
                                + Text.name(found.updated())));
        return totals;
    }

    /** What the list, and so every denial, rests on. */
    private static String basis(Snapshot snapshot, Cluster cluster) {
        if (snapshot.config().inventory() != Config.Completeness.AUTO) {
            return "The configuration says that the inventory is "
                    + Text.label(snapshot.config().inventory()) + ".";
        }
        if (cluster.hasAutoscaler()) {
            return "Every group in the cluster-autoscaler's status is accounted for.";
        }
        return "No cluster-autoscaler status was found, so this rests on today's nodes"
                + (snapshot.inventory().poolsAreObjects() ? ", the provisioners' objects" : "")
                + " and on declared and remembered pools. If something else can add GPU nodes, declare its pools or set inventory: partial.";
    }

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
        for (PoolSummary pool : pools) {
            if (pool.gpus().unavailable() > 0) {
                out.println("Pool " + Text.name(pool.name()) + " has "
                        + Text.count(pool.gpus().unavailable(), "GPU")
                        + " that cannot be used: unhealthy, or on a node that takes no pods.");
            }
            pool.failingScaleUps()
                    .forEach(failure -> out.println(WordUtils.wrap(
                            console.paint(Verdict.WARN, "Pool " + Text.name(pool.name()) + " cannot grow")
                                    + ScaleUp.failure(failure.zone(), failure.code(), failure.since())
                                    + ".",
                            WIDTH,
                            "\n  ",
                            false)));
        }
        out.println(
                complete
                        ? WordUtils.wrap(basis, WIDTH, "\n", true)
                        : console.paint(Verdict.WARN, "There may be other pools:"));
        reasons.forEach(gap -> item(gap, out));
        if (!drift.isEmpty()) {
            out.println(console.paint(
                    Verdict.WARN, "The declared pools need a look; gpu-usher import brings them up to date:"));
            drift.forEach(line -> item(line, out));
        }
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
            columns.put("LARGEST", pool -> Objects.toString(pool.gpus().largest(), ""));
            columns.put("WAITING", pool -> Objects.toString(pool.waiting(), ""));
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
        columns.put("SOURCE", pool -> wide ? String.join(",", pool.sources()) : pool.source());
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
