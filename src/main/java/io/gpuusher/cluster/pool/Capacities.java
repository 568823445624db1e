package io.gpuusher.cluster.pool;

import com.google.common.collect.Maps;
import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.MachineType;
import io.gpuusher.catalog.Machines;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.NodeTemplate;
import io.gpuusher.input.Interner;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Quantity;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What machines hold that no node has shown us. */
public final class Capacities {
    /** The largest machine has 16 accelerators, and sharing gives more. */
    private static final long MOST_ACCELERATORS = 48 * Quantity.ONE;

    private static final String DIRECTX = "microsoft.com/directx";

    private Capacities() {}

    /** Any machine of a platform: only the vendors that its cloud sells, and no more than a machine can have. */
    public static Capacity unknown(String platform, Vocabulary vocabulary) {
        Catalog catalog = vocabulary.catalog();
        Optional<List<String>> sold = catalog.platform(platform)
                .flatMap(known -> catalog.machines().cloud(known.cloud()))
                .map(Machines.Cloud::vendors);
        List<String> vendors = sold.orElseGet(
                () -> catalog.vendors().stream().map(Catalog.Vendor::base).toList());
        Map<String, Long> bounds = vendors.stream()
                .filter(name -> name.endsWith("/gpu") || name.endsWith("/tpu"))
                .collect(Collectors.toUnmodifiableMap(name -> name, name -> MOST_ACCELERATORS));
        return new Capacity(
                Map.of(),
                bounds,
                new Capacity.Unlisted(
                        Answer.MAYBE,
                        sold.isPresent() ? Answer.NO : Answer.MAYBE,
                        Answer.MAYBE,
                        sold.isPresent() ? relatives(vendors, vocabulary) : Set.of()));
    }

    /** A machine that has these accelerators, in a number that nothing states. */
    public static Capacity uncounted(Collection<String> accelerators, Vocabulary vocabulary) {
        return promised(accelerators.stream().collect(Collectors.toMap(name -> name, name -> Quantity.ONE)), vocabulary)
                .perhaps(accelerators.stream()
                        .collect(Collectors.toMap(
                                name -> name, name -> name.endsWith("core") ? Quantity.AMPLE : MOST_ACCELERATORS)));
    }

    /** A machine that a provisioner promises. Sizes that it does not give are taken to fit. */
    public static Capacity promised(Map<String, Long> amounts, Vocabulary vocabulary) {
        return new Capacity(
                Map.copyOf(amounts),
                new Capacity.Unlisted(Answer.YES, Answer.NO, Answer.YES, relatives(amounts.keySet(), vocabulary)));
    }

    public static Capacity of(MachineType machine, Vocabulary vocabulary) {
        Map<String, Long> bounds = machine.atMost();
        Set<String> names = new HashSet<>(bounds.keySet());
        names.addAll(machine.size().devices().keySet());
        return new Capacity(
                Map.copyOf(machine.surely()),
                Map.copyOf(bounds),
                new Capacity.Unlisted(Answer.YES, Answer.NO, Answer.YES, relatives(names, vocabulary)));
    }

    /** What a pool's own nodes of this type offered outranks the table. Karpenter knows nothing of GPUs that MIG or time-slicing multiply or rename, and starts no node for more than the table has, so those are only possible, as is what other pools' nodes offer. */
    public static Capacity asSeen(
            Capacity listed, List<NodeTemplate> own, Map<String, Long> anywhere, Vocabulary vocabulary) {
        Map<String, Long> seen = new HashMap<>();
        own.forEach(template -> template.amounts().forEach((name, amount) -> seen.merge(name, amount, Math::max)));
        Map<String, Long> table = listed.accelerators(vocabulary);
        if (seen.isEmpty()) {
            return listed.perhaps(anywhere);
        }
        Map<String, Long> foreseen = new HashMap<>(seen);
        table.keySet().forEach(name -> foreseen.putIfAbsent(name, 0L));
        foreseen.replaceAll((name, amount) ->
                vocabulary.isAccelerator(name) ? Math.min(amount, table.getOrDefault(name, 0L)) : amount);
        return listed.having(foreseen).perhaps(seen).perhaps(table).perhaps(anywhere);
    }

    /** The other names under which these vendors' plugins may advertise the same hardware, such as MIG's. */
    private static Set<String> relatives(Collection<String> names, Vocabulary vocabulary) {
        Set<String> prefixes = new HashSet<>(vocabulary.configuredAcceleratorPrefixes());
        prefixes.add(Vocabulary.DEVICE_CLASS);
        names.forEach(name ->
                vocabulary.catalog().vendorOfResource(name).ifPresent(vendor -> prefixes.addAll(vendor.prefixes())));
        return Interner.copy(Set.copyOf(prefixes));
    }

    /** Windows nodes offer their GPUs as DirectX devices, perhaps each several times. */
    public static Capacity onWindows(Capacity listed, Vocabulary vocabulary) {
        Map<String, Long> own = listed.accelerators(vocabulary);
        Map<String, Long> amounts = new HashMap<>(Maps.transformValues(own, amount -> 0L));
        own.values().stream().findFirst().ifPresent(cards -> amounts.put(DIRECTX, cards));
        return own.isEmpty() ? listed : listed.having(amounts).perhaps(own).perhaps(Map.of(DIRECTX, Quantity.AMPLE));
    }
}
