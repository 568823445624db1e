package io.gpuusher.importer;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.gpuusher.catalog.Catalog;
import io.gpuusher.input.Text;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** What the inputs say between them. */
public final class Findings {
    /** The configuration to print. */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    public record Configuration(
            String inventory, List<ImportedPool> pools, SortedMap<String, SortedSet<String>> offerings) {}

    /** How many zones GKE picks for a regional cluster that names none. */
    private static final int REGIONAL_ZONES = 3;

    final CloudPools clouds;
    private final Map<String, ImportedPool> pools = new LinkedHashMap<>();
    private final SortedMap<String, SortedSet<String>> offerings = new TreeMap<>();
    private final Map<String, String> regional = new HashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private boolean onDemand;

    Findings(Catalog catalog) {
        clouds = new CloudPools(catalog);
    }

    void add(PoolDraft draft) {
        pools.merge(draft.name(), draft.build(), (first, second) -> {
            if (first.contradicts(second)) {
                note("pool " + first.name()
                        + " is described twice, differently; the first is kept. Import one cluster at a time");
                return first;
            }
            return first.filledFrom(second);
        });
    }

    void sold(String name, String zone) {
        offerings.computeIfAbsent(name, unused -> new TreeSet<>()).add(zone);
    }

    /** The pool will be in zones of this region that GKE picks. */
    void inRegion(String pool, String region) {
        regional.put(pool, region);
    }

    void madeOnDemand(String by) {
        onDemand = true;
        note(by + " makes pools on demand, so the inventory is partial");
    }

    void note(String text) {
        notes.add(text);
    }

    /** What was left out, and why. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    public Configuration configuration() {
        return new Configuration(onDemand ? "partial" : "", List.copyOf(pools.values()), offerings);
    }

    /** The pools that their cloud would refuse to make. */
    public List<String> faults() {
        return pools.values().stream().flatMap(pool -> fault(pool).stream()).toList();
    }

    private Optional<String> fault(ImportedPool pool) {
        String gpu = pool.labels().getOrDefault(CloudPools.GKE_GPU, "");
        // A group of several machine types needs only one of them in each zone.
        List<String> needed = offerings.containsKey(gpu) ? List.of(gpu) : pool.machineTypes();
        if (needed.isEmpty() || !offerings.keySet().containsAll(needed)) {
            return Optional.empty();
        }
        List<String> sold = needed.stream()
                .flatMap(name -> offerings.getOrDefault(name, new TreeSet<>()).stream())
                .distinct()
                .sorted()
                .toList();
        List<String> zones = regional.containsKey(pool.name())
                ? surelyPicked(regional.getOrDefault(pool.name(), ""), sold)
                : pool.zones();
        List<String> unsold =
                zones.stream().filter(zone -> !sold.contains(zone)).toList();
        if (unsold.isEmpty()) {
            return Optional.empty();
        }
        List<String> nearby = sold.stream()
                .filter(zone -> region(zone).equals(region(unsold.get(0))))
                .toList();
        return Optional.of("pool " + pool.name() + ": " + String.join(" or ", needed) + " is not sold in "
                + String.join(", ", unsold) + "; it is sold in " + Text.list(nearby.isEmpty() ? sold : nearby, 12));
    }

    /** The region's zones, as far as the offerings show them, if too few sell it for GKE to avoid the others. */
    private List<String> surelyPicked(String region, List<String> sold) {
        List<String> zones = offerings.values().stream()
                .flatMap(Set::stream)
                .filter(zone -> region(zone).equals(region))
                .distinct()
                .sorted()
                .toList();
        return zones.stream().filter(sold::contains).count() < REGIONAL_ZONES ? zones : List.of();
    }

    private static String region(String zone) {
        return zone.replaceFirst("-?[a-z]$", "");
    }
}
