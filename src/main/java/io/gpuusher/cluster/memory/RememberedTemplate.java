package io.gpuusher.cluster.memory;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.gpuusher.catalog.Dimension;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.LabelMap;
import io.gpuusher.cluster.node.NodeTemplate;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.candidate.TaintStanding;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Taint;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a pool's nodes in one zone were like, and when they were last seen. */
public record RememberedTemplate(NodeTemplate template, Instant lastSeen) {
    /** As it is stored. */
    record StoredTemplate(
            String pool,
            String zone,
            String lastSeen,
            SortedMap<String, String> labels,
            List<String> taints,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> listedTaints,
            SortedMap<String, String> allocatable) {
        RememberedTemplate read() {
            Map<String, Long> amounts = new HashMap<>();
            allocatable.forEach((name, amount) ->
                    amounts.put(name, Quantity.parse(amount).orElseThrow(() -> unreadable("quantity", amount))));
            Map<Taint, TaintStanding> listed = readTaints(listedTaints).stream()
                    .distinct()
                    .collect(Collectors.toUnmodifiableMap(taint -> taint, taint -> TaintStanding.LISTED));
            return new RememberedTemplate(
                    new NodeTemplate(pool, zone, new LabelMap(labels), readTaints(taints), listed, Map.copyOf(amounts)),
                    time(lastSeen));
        }
    }

    StoredTemplate stored() {
        SortedMap<String, String> amounts = new TreeMap<>();
        template.amounts()
                .forEach((name, amount) ->
                        amounts.put(name, amount == Quantity.AMPLE ? amount + "m" : Quantity.format(name, amount)));
        return new StoredTemplate(
                template.pool(),
                template.zone(),
                lastSeen.toString(),
                new TreeMap<>(template.labels()),
                template.taints().stream().map(Taint::toString).toList(),
                template.taints().stream()
                        .filter(taint -> template.standings().get(taint) == TaintStanding.LISTED)
                        .map(Taint::toString)
                        .toList(),
                amounts);
    }

    static List<Taint> readTaints(List<String> taints) {
        return taints.stream()
                .map(taint -> Taint.parse(taint).orElseThrow(() -> unreadable("taint", taint)))
                .toList();
    }

    static Instant time(String text) {
        try {
            return Instant.parse(text);
        } catch (DateTimeParseException e) {
            throw unreadable("time", text);
        }
    }

    private static InputException unreadable(String what, String text) {
        return new InputException(Text.quoted(text) + " is not a " + what);
    }

    /** Without its ordinary labels, which only turns some no into maybe. */
    RememberedTemplate lean(Vocabulary vocabulary) {
        return new RememberedTemplate(template.keeping(key -> vocabulary.dimension(key) != Dimension.OTHER), lastSeen);
    }

    /** Whether it says all of this template that there was room for. */
    boolean shows(NodeTemplate other, Vocabulary vocabulary) {
        return template.equals(other)
                || (!isWhole(vocabulary)
                        && template.equals(new RememberedTemplate(other, lastSeen).lean(vocabulary).template));
    }

    /** False if it was made {@link #lean}, so that a label that it lacks says nothing. */
    public boolean isWhole(Vocabulary vocabulary) {
        return template.labels().keySet().stream().anyMatch(key -> vocabulary.dimension(key) == Dimension.OTHER);
    }

    public String day() {
        return lastSeen.atOffset(ZoneOffset.UTC).toLocalDate().toString();
    }
}
