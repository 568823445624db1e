package io.gpuusher.policy;

import io.gpuusher.catalog.Machines;
import io.gpuusher.catalog.ModelNames;
import io.gpuusher.config.Policy;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What an administrator should know about a policy that is valid: names that match nothing, and what no label can keep pods off. */
public final class PolicyNotes {
    private PolicyNotes() {}

    public static List<String> of(Snapshot snapshot) {
        Policy policy = snapshot.config().policy();
        Inventory inventory = snapshot.inventory();
        CandidateIndex index = inventory.index();
        PolicyLabels labels = new PolicyLabels(
                index,
                CandidateSet.anyOf(
                        index.offeredAccelerators(),
                        name -> index.resource(name).offered()));
        List<String> notes = new ArrayList<>(UnknownNames.in(snapshot));
        Machines machines = index.vocabulary().catalog().machines();
        for (Policy.Rule rule : Stream.concat(policy.reservations().stream(), policy.limits().stream())
                .toList()) {
            for (String pool : rule.pools()) {
                CandidateSet members = labels.of(List.of(pool), List.of());
                if (!members.isWithin(labels.labelled(pool))) {
                    notes.add(rule.place() + ": no label tells pool " + pool
                            + ", so pods that must be kept to it or off it are refused; label its nodes " + Pod.POOL);
                }
            }
            rule.models().stream()
                    .filter(model -> labels.of(List.of(), List.of(model)).isEmpty()
                            && new ModelNames(List.of(model), machines).areAllAmong(machines.models()))
                    .forEach(model -> notes.add(rule.place() + ": no pool of model " + model + " is known"));
            if (!rule.models().isEmpty() && !labels.withUnknownModel().isEmpty()) {
                notes.add(rule.place() + ": no label tells the model of "
                        + Wording.pools(index.pools(labels.withUnknownModel()))
                        + ", which the rule may therefore close; label those nodes " + Pod.ACCELERATOR);
            }
            rule.namespaces().stream()
                    .filter(pattern -> inventory.namespaces().keySet().stream()
                            .noneMatch(name -> Policy.matches(List.of(pattern), name)))
                    .forEach(pattern -> notes.add(rule.place() + ": no namespace " + pattern + " is known"));
        }
        return notes;
    }
}
