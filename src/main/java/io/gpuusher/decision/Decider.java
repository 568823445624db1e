package io.gpuusher.decision;

import io.gpuusher.config.Config;
import io.gpuusher.inventory.Answer;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.Match;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The one decision that both webhooks and every command share. */
public final class Decider {
    private Decider() {}

    /** Judges the pod as it would be with the returned placement added. */
    public static Decision decide(Pod submitted, Inventory inventory, Config config) {
        List<Edit.Rename> renames = renames(submitted, inventory, config);
        Pod pod = submitted.with(List.copyOf(renames));
        Demand demand = Demand.of(pod, inventory);
        List<Notice> warnings = new ArrayList<>(Doubts.unheardOf(pod, demand));
        Placement placement = new Placement(renames, List.of(), List.of(), Map.of());
        if (!demand.typos().isEmpty()) {
            Denial denial = new Denial(
                    Code.UNKNOWN_RESOURCE, () -> new Explainer(inventory, config, renames).misspelt(pod, demand));
            return new Decision(demand, placement, warnings, denial, pod.placer() != Pod.Placer.DAEMON_SET);
        }
        if (demand.accelerators().isEmpty()) {
            return new Decision(demand, placement, warnings, null, true);
        }

        Needs needs = Needs.of(pod, demand, inventory);
        Funnel funnel = new Funnel(needs);
        List<Placement.Written> asked = needs.injecting() ? Selectors.asked(needs) : List.of();
        List<Funnel.Stage> faults = funnel.faults();
        if (!faults.isEmpty()) {
            Funnel.Stage fault = faults.get(0);
            List<Toleration> tolerations =
                    funnel.tolerance().toReach(fault.entered().and(needs.offering()), false);
            Denial denial = new Denial(
                    fault.step().code(), () -> new Explainer(inventory, config, renames).unplaceable(funnel));
            boolean binding = pod.placer() == Pod.Placer.SCHEDULER
                    && inventory.blindSpots().isEmpty();
            return new Decision(
                    demand, new Placement(renames, tolerations, asked, Map.of()), warnings, denial, binding);
        }

        Match remaining = funnel.remaining();
        if (remaining.answer() == Answer.MAYBE) {
            warnings.add(0, Doubts.about(funnel));
        }
        Map<String, String> agreed =
                needs.injecting() && config.addSelectors() ? Selectors.agreed(needs, remaining) : Map.of();
        return new Decision(
                demand,
                new Placement(renames, funnel.tolerance().toReach(remaining, true), asked, agreed),
                warnings,
                null,
                true);
    }

    /** Judges the pod as it stands, for when nothing more will be added to it. */
    public static Decision decideFinal(Pod pod, Inventory inventory, Config config) {
        Decision patched = decide(pod, inventory, config);
        Placement missing = patched.placement();
        if (patched.denial() != null || missing.isEmpty()) {
            return patched;
        }
        Decision standing = decide(pod.uninjected(), inventory, config);
        if (standing.denial() != null || missing.asked().isEmpty()) {
            return standing;
        }
        Notice unwritten =
                Code.UNVERIFIED.warn("The pod was not patched, so it may run outside what it asks for; it lacks: "
                        + missing.asked().get(0).account() + ".");
        return new Decision(
                standing.demand(),
                standing.placement(),
                Stream.concat(standing.warnings().stream(), Stream.of(unwritten))
                        .toList(),
                null,
                true);
    }

    /** The funnel step by step, for people. Empty for a pod that asks for no accelerator. */
    public static Optional<Trace> trace(Pod pod, Inventory inventory) {
        Demand demand = Demand.of(pod, inventory);
        return demand.accelerators().isEmpty()
                ? Optional.empty()
                : Optional.of(Trace.of(new Funnel(Needs.of(pod, demand, inventory))));
    }

    private static List<Edit.Rename> renames(Pod pod, Inventory inventory, Config config) {
        if (config.rename().isEmpty() || !Needs.isInjecting(pod, inventory)) {
            return List.of();
        }
        List<Edit.Rename> renames = new ArrayList<>();
        for (int position = 0; position < pod.containers().size(); position++) {
            Container container = pod.containers().get(position);
            Set<String> taken = new HashSet<>(container.names());
            for (String name : container.names()) {
                String successor = config.rename().get(name);
                // Renaming onto a name that the container already has would lose one of the two amounts.
                if (successor != null
                        && container.amount(name) > 0
                        && container.role() != Container.Role.OVERHEAD
                        && taken.add(successor)) {
                    renames.add(new Edit.Rename(position, name, successor));
                }
            }
        }
        return renames;
    }
}
