package io.gpuusher.policy;

import io.gpuusher.config.Policy;
import io.gpuusher.decision.context.AllowedNodes;
import io.gpuusher.decision.context.Clause;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The policy's rules on one cluster, as they bear on each namespace. */
public record NamespaceRules(Policy policy, Inventory inventory) {
    public NamespaceRules(Snapshot snapshot) {
        this(snapshot.config().policy(), snapshot.inventory());
    }

    /** All that the allowed nodes depend on, beside the index. Most namespaces have the same. */
    private record Applicable(
            Policy policy,
            List<Policy.Rule> own,
            List<Policy.Rule> others,
            List<Policy.Rule> limits,
            CandidateSet offering) {
        AllowedNodes allowed(CandidateIndex index) {
            PolicyLabels labels = new PolicyLabels(index, offering);
            List<String> pools = others.stream()
                    .flatMap(rule -> rule.pools().stream())
                    .distinct()
                    .toList();
            List<String> models = others.stream()
                    .flatMap(rule -> rule.models().stream())
                    .distinct()
                    .toList();
            List<Clause> clauses = new ArrayList<>(labels.shuttingOutPools(pools));
            clauses.addAll(labels.shuttingOutModels(models));
            limits.stream()
                    .filter(Policy.Rule::namesHardware)
                    .map(labels::keepingTo)
                    .forEach(clauses::add);
            CandidateSet closed = CandidateSet.anyOf(
                    clauses, clause -> index.all().without(CandidateSet.anyOf(clause.anyOf(), index::match)));
            return new AllowedNodes(
                    List.copyOf(clauses),
                    closed.or(labels.of(pools, models)),
                    CandidateSet.anyOf(own, rule -> labels.of(rule.pools(), rule.models())),
                    policy.version());
        }
    }

    /** What is reserved for the namespace, and what is closed to it. */
    public AllowedNodes allowed(String namespace, CandidateSet offering) {
        if (!policy.hasRules()) {
            return AllowedNodes.ALL;
        }
        List<Policy.Rule> own = new ArrayList<>();
        List<Policy.Rule> others = new ArrayList<>();
        for (Policy.Rule rule : policy.reservations()) {
            (rule.covers(namespace, inventory.namespace(namespace).labels()) ? own : others).add(rule);
        }
        Applicable rules = new Applicable(policy, own, others, limitsOn(namespace), offering);
        return inventory.index().derived(rules, AllowedNodes.class, () -> rules.allowed(inventory.index()));
    }

    /** What is reserved for it, with nothing closed. */
    public AllowedNodes granted(String namespace, CandidateSet offering) {
        return new AllowedNodes(
                List.of(), CandidateSet.NONE, allowed(namespace, offering).owned(), "");
    }

    /** The closed candidates, whichever accelerator a pod asks for. Each is taken alone, since one vendor's labels say nothing of another's nodes. */
    public CandidateSet closedTo(String namespace) {
        CandidateIndex index = inventory.index();
        return CandidateSet.anyOf(
                index.offeredAccelerators(),
                name -> allowed(namespace, index.resource(name).offered())
                        .closed()
                        .and(index.resource(name).offered()));
    }

    /** A namespace that we have not seen may have any labels, so it is held to every limit that goes by them. */
    List<Policy.Rule> limitsOn(String namespace) {
        List<Policy.Rule> limits = new ArrayList<>();
        for (Policy.Rule rule : policy.limits()) {
            if (rule.covers(namespace, inventory.namespace(namespace).labels())
                    || (!rule.namespaceLabels().isEmpty() && inventory.isUnseen(namespace))) {
                limits.add(rule);
            }
        }
        return limits;
    }

    /** Whether any rule keeps this namespace from anything. */
    public boolean restricts(String namespace) {
        Map<String, String> labels = inventory.namespace(namespace).labels();
        return !limitsOn(namespace).isEmpty()
                || !policy.reservations().stream().allMatch(rule -> rule.covers(namespace, labels));
    }

    /** The candidates that a reservation keeps for other namespaces. */
    CandidateSet reservedForOthers(String namespace) {
        CandidateIndex index = inventory.index();
        List<Policy.Rule> others = policy.reservations().stream()
                .filter(rule ->
                        !rule.covers(namespace, inventory.namespace(namespace).labels()))
                .toList();
        return index.derived(
                others,
                CandidateSet.class,
                () -> CandidateSet.anyOf(
                        others, rule -> new PolicyLabels(index, index.all()).of(rule.pools(), rule.models())));
    }
}
