package io.gpuusher.decision.demand;

import io.gpuusher.catalog.ResourceKind;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.device.Claims;
import io.gpuusher.inventory.device.DeviceRequest;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.model.Container;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Syntax;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * What a pod needs of one node.
 *
 * @param amounts the totals to look for on nodes
 * @param accelerators each needed accelerator, as the names that would do; only a DRA claim has several
 * @param typos requested names that are wrong, each with its corrections, best first
 * @param unknownResources requested names that we know nothing about
 * @param possibleAccelerators requested devices that are not judged as accelerators, but may be
 */
public record ResourceDemand(
        NavigableMap<String, Long> amounts,
        List<List<String>> accelerators,
        Map<String, List<String>> typos,
        List<String> unknownResources,
        List<String> possibleAccelerators) {
    /** Looking for corrections is the costly part, and a message shows only a few. */
    private static final int NAMES_SPELL_CHECKED = 20;

    public static ResourceDemand of(Pod pod, Inventory inventory) {
        CandidateIndex index = inventory.index();
        Vocabulary vocabulary = index.vocabulary();
        ResourceDemand demand = new ResourceDemand(
                new TreeMap<>(), new ArrayList<>(), new TreeMap<>(), new ArrayList<>(), new ArrayList<>());
        totals(pod, inventory).forEach((name, total) -> {
            ResourceKind kind = vocabulary.kind(name);
            if (kind != ResourceKind.ACCELERATOR
                    && kind != ResourceKind.STANDARD
                    && vocabulary.mayBeAccelerator(name)) {
                demand.possibleAccelerators.add(name);
            }
            if (name.startsWith(Vocabulary.DEVICE_CLASS)
                    && !inventory.claims().classes().contains(name.substring(Vocabulary.DEVICE_CLASS.length()))
                    && kind == ResourceKind.IGNORED) {
                demand.unknownResources.add(name);
            } else if (kind == ResourceKind.UNKNOWN && !index.advertised().contains(name)) {
                demand.addUnknown(name, index);
            } else if (kind != ResourceKind.IGNORED) {
                demand.amounts.put(name, Quantity.asScheduled(name, total));
                if (kind == ResourceKind.ACCELERATOR
                        || (kind == ResourceKind.UNKNOWN && vocabulary.isAccelerator(name))) {
                    demand.accelerators.add(List.of(name));
                }
            }
        });
        if (demand.accelerators.isEmpty() && asksForAFraction(pod, vocabulary)) {
            demand.accelerators.add(List.of("nvidia.com/gpu"));
        }
        if (!pod.deviceClaims().isEmpty()) {
            inventory.claims().of(pod).stream()
                    .flatMap(each -> each.claim().requests().stream())
                    .filter(Claims.forAccelerators(vocabulary))
                    .map(DeviceRequest::resources)
                    .distinct()
                    .filter(names -> !demand.accelerators.contains(names))
                    .forEach(demand.accelerators::add);
        }
        return demand;
    }

    /** All that it requests, with the overhead that its RuntimeClass will add. */
    public static Map<String, Long> totals(Pod pod, Inventory inventory) {
        Map<String, Long> totals = Container.totals(pod.containers());
        if (!statesOverhead(pod)) {
            inventory
                    .runtimeClassOf(pod)
                    .overhead()
                    .forEach((name, amount) -> totals.merge(name, amount, Quantity::add));
        }
        return totals;
    }

    /** The annotations mean nothing to any other scheduler. */
    private static boolean asksForAFraction(Pod pod, Vocabulary vocabulary) {
        return pod.hasAny(Pod.SHARE_ANNOTATIONS)
                && vocabulary
                        .catalog()
                        .placers()
                        .fractionSchedulers()
                        .contains(pod.scheduling().schedulerName());
    }

    private static boolean statesOverhead(Pod pod) {
        for (Container container : pod.containers()) {
            if (container.role() == Container.Role.OVERHEAD && !container.path().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private void addUnknown(String name, CandidateIndex index) {
        List<String> corrections = typos.size() + unknownResources.size() < NAMES_SPELL_CHECKED
                ? Spelling.corrections(name, index)
                : List.of();
        if (corrections.isEmpty()) {
            unknownResources.add(name);
        } else {
            typos.put(name, corrections);
        }
    }

    /** Whether one of the typos is a name that the API server itself refuses. */
    public boolean hasInvalidName() {
        return !typos.keySet().stream().allMatch(Syntax::isResourceName);
    }

    public List<String> acceleratorNames() {
        Set<String> names = new LinkedHashSet<>();
        accelerators.forEach(names::addAll);
        return List.copyOf(names);
    }

    public long amount(String name) {
        return amounts.getOrDefault(name, 0L);
    }

    /** Whether a pod with this demand asks for an accelerator, or for a claim or a name that may turn out to be one. */
    public boolean mayUseAccelerator(Pod pod) {
        return !accelerators.isEmpty()
                || !pod.deviceClaims().isEmpty()
                || !typos.keySet().containsAll(possibleAccelerators);
    }
}
