package io.gpuusher.report.pools;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.report.Table;
import io.gpuusher.usage.CardCount;
import io.gpuusher.usage.Usage;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One model in one zone.
 *
 * @param zone empty for nodes that have none, and for pools whose zones are unknown
 * @param grows whether something stands for nodes that may be added there
 */
public record ZoneSummary(String model, String zone, CardCount gpus, boolean grows) {
    private record ModelInZone(String model, String zone) {}

    static List<ZoneSummary> of(List<Candidate> candidates, Usage usage, Vocabulary vocabulary) {
        Map<ModelInZone, List<Candidate>> places =
                new TreeMap<>(Comparator.comparing(ModelInZone::model).thenComparing(ModelInZone::zone));
        for (Candidate candidate : candidates) {
            List<String> zones = candidate.labels().zones(vocabulary);
            for (String zone : zones.isEmpty() ? List.of("") : zones) {
                places.computeIfAbsent(
                                new ModelInZone(PoolSummary.model(candidate, usage, vocabulary), zone),
                                unused -> new ArrayList<>())
                        .add(candidate);
            }
        }
        return places.entrySet().stream()
                .map(place -> new ZoneSummary(
                        place.getKey().model,
                        place.getKey().zone,
                        PoolSummary.count(place.getValue(), usage, vocabulary),
                        !place.getValue().stream().allMatch(Candidate::isNode)))
                .toList();
    }

    static void draw(List<ZoneSummary> places, PrintStream out) {
        List<String> zones =
                places.stream().map(ZoneSummary::zone).distinct().sorted().toList();
        Table table = new Table(Stream.concat(
                        Stream.of("MODEL"), zones.stream().map(zone -> zone.isEmpty() ? "(no zone)" : zone))
                .toArray(String[]::new));
        places.stream()
                .collect(Collectors.groupingBy(
                        ZoneSummary::model, LinkedHashMap::new, Collectors.toMap(ZoneSummary::zone, ZoneSummary::cell)))
                .forEach((model, cells) -> table.add(Stream.concat(
                                Stream.of(model.isEmpty() ? "(unknown)" : model),
                                zones.stream().map(zone -> cells.getOrDefault(zone, "")))
                        .toArray(String[]::new)));
        table.print(out);
        out.println();
        out.println((places.stream().anyMatch(place -> place.gpus.free() != null) ? "Free/all GPUs" : "GPUs")
                + " on today's nodes; + where nodes can be added.");
    }

    private String cell() {
        return (gpus.free() == null || gpus.total() == 0 ? "" : gpus.free() + "/") + gpus.total() + (grows ? "+" : "");
    }
}
