package io.gpuusher.policy;

import com.google.common.collect.Iterables;
import io.gpuusher.catalog.GpuModel;
import io.gpuusher.catalog.Machines;
import io.gpuusher.catalog.ModelNames;
import io.gpuusher.config.Policy;
import io.gpuusher.decision.demand.Spelling;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.index.CandidateIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The pools and models in a policy that nothing else knows of. A slip such as {@code a1OO} would leave {@code a100} open to all. */
public final class UnknownNames {
    private UnknownNames() {}

    /** One sentence for each, with the nearest known name. */
    public static List<String> in(Snapshot snapshot) {
        Policy policy = snapshot.config().policy();
        CandidateIndex index = snapshot.inventory().index();
        Machines machines = index.vocabulary().catalog().machines();
        PolicyLabels labels = new PolicyLabels(index, index.all());
        List<String> pools = Stream.concat(
                        index.pools(index.known()).stream(), snapshot.inventory().pools().keySet().stream())
                .filter(pool -> !pool.equals(Candidate.NO_POOL))
                .distinct()
                .sorted()
                .toList();
        List<String> models = Stream.concat(
                        machines.models().stream().map(GpuModel::name), index.models().keySet().stream())
                .toList();
        List<String> unknown = new ArrayList<>();
        for (Policy.Rule rule : Iterables.concat(policy.reservations(), policy.limits())) {
            rule.pools().stream()
                    .filter(pool -> !pools.contains(pool)
                            && labels.of(List.of(pool), List.of()).isEmpty())
                    .forEach(pool -> unknown.add(rule.place() + ": no pool " + pool + " is known" + nearest(pool, pools)
                            + " If it is yet to come, declare it under pools."));
            rule.models().stream()
                    .filter(model -> labels.of(List.of(), List.of(model)).isEmpty()
                            && !new ModelNames(List.of(model), machines).areAllAmong(machines.models()))
                    .forEach(model -> unknown.add(rule.place() + ": no model " + model + " is known"
                            + nearest(model, models) + " If it is yet to come, declare a pool that has it."));
        }
        return unknown;
    }

    /** Names are in lower case, so a capital O is meant for a zero. */
    private static String nearest(String name, List<String> known) {
        return known.isEmpty() ? "." : "; the nearest is " + Spelling.closest(name.replace('O', '0'), known) + ".";
    }
}
