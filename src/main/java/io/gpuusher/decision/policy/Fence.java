package io.gpuusher.decision.policy;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.config.Mode;
import io.gpuusher.config.Policy;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the policy leaves open to one namespace.
 *
 * @param clauses the same in labels, which also holds for nodes that we have not seen
 * @param closed the candidates that it may not use
 * @param owned those that are reserved for it
 */
public record Fence(List<Clause> clauses, CandidateSet closed, CandidateSet owned) {
    public static final Fence NONE = new Fence(List.of(), CandidateSet.NONE, CandidateSet.NONE);

    /** A policy on trial closes nothing, and one in audit mode changes nothing at all. The offering is the candidates that have the pod's accelerators. */
    public static Fence of(String namespace, CandidateSet offering, Snapshot snapshot) {
        Policy policy = snapshot.config().policy();
        if (!policy.hasRules() || policy.mode() == Mode.AUDIT) {
            return NONE;
        }
        Inventory inventory = snapshot.inventory();
        List<Policy.Rule> own = new ArrayList<>();
        List<Policy.Rule> others = new ArrayList<>();
        for (Policy.Rule rule : policy.reservations()) {
            (rule.covers(namespace, inventory.namespace(namespace).labels()) ? own : others).add(rule);
        }
        Rules rules = new Rules(policy.mode(), own, others, limitsOn(namespace, snapshot), offering);
        return inventory.index().derived(rules, Fence.class, () -> rules.fence(inventory.index()));
    }

    /** All that a fence depends on, beside the index. Most namespaces have the same. */
    private record Rules(
            Mode mode,
            List<Policy.Rule> own,
            List<Policy.Rule> others,
            List<Policy.Rule> limits,
            CandidateSet offering) {
        Fence fence(CandidateIndex index) {
            Hardware hardware = new Hardware(index, offering);
            CandidateSet owned = CandidateSet.anyOf(own, rule -> hardware.of(rule.pools(), rule.models()));
            if (mode == Mode.WARN) {
                return new Fence(List.of(), CandidateSet.NONE, owned);
            }
            List<String> pools = others.stream()
                    .flatMap(rule -> rule.pools().stream())
                    .distinct()
                    .toList();
            List<String> models = others.stream()
                    .flatMap(rule -> rule.models().stream())
                    .distinct()
                    .toList();
            List<Clause> clauses = new ArrayList<>(hardware.shuttingOutPools(pools));
            clauses.addAll(hardware.shuttingOutModels(models));
            limits.stream()
                    .filter(Policy.Rule::namesHardware)
                    .map(hardware::keepingTo)
                    .forEach(clauses::add);
            CandidateSet closed = CandidateSet.anyOf(
                    clauses, clause -> index.all().without(CandidateSet.anyOf(clause.anyOf(), index::match)));
            return new Fence(List.copyOf(clauses), closed.or(hardware.of(pools, models)), owned);
        }
    }

    /** Whichever accelerator a pod asks for. What one vendor's labels leave untold says nothing of another's nodes. */
    public static CandidateSet closedTo(String namespace, Snapshot snapshot) {
        CandidateIndex index = snapshot.inventory().index();
        return CandidateSet.anyOf(
                index.offeredAccelerators(),
                name -> of(namespace, index.resource(name).offered(), snapshot)
                        .closed
                        .and(index.resource(name).offered()));
    }

    /** A namespace that we have not seen may have any labels, so it is held to every limit that goes by them. */
    static List<Policy.Rule> limitsOn(String namespace, Snapshot snapshot) {
        Inventory inventory = snapshot.inventory();
        List<Policy.Rule> limits = new ArrayList<>();
        for (Policy.Rule rule : snapshot.config().policy().limits()) {
            if (rule.covers(namespace, inventory.namespace(namespace).labels())
                    || (!rule.namespaceLabels().isEmpty() && inventory.isUnseen(namespace))) {
                limits.add(rule);
            }
        }
        return limits;
    }

    /** Whether any rule keeps this namespace from anything. */
    public static boolean restricts(String namespace, Snapshot snapshot) {
        Map<String, String> labels = snapshot.inventory().namespace(namespace).labels();
        return !limitsOn(namespace, snapshot).isEmpty()
                || !snapshot.config().policy().reservations().stream().allMatch(rule -> rule.covers(namespace, labels));
    }

    public boolean closesAnything() {
        return !clauses.isEmpty();
    }

    /** Whether a pod that says all of this can be nowhere inside, whatever nodes there are. */
    public boolean contradicts(List<Requirement> all) {
        for (Clause clause : clauses) {
            for (Requirement own : all) {
                if (clause.contradicts(own)) {
                    return true;
                }
            }
        }
        return false;
    }

    public boolean mentions(String key) {
        for (Clause clause : clauses) {
            for (Requirement option : clause.anyOf()) {
                if (option.key().equals(key)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The pod with only what it says of these clauses and of a compute class. That can go wherever the pod can, and costs little to judge. */
    public Pod gist(Pod pod) {
        Map<String, String> selector = new HashMap<>(pod.scheduling().nodeSelector());
        selector.keySet().removeIf(key -> !mentions(key) && !key.equals(Vocabulary.COMPUTE_CLASS));
        List<Term> terms = pod.scheduling().affinity().stream()
                .filter(term -> !term.isEmpty())
                .map(this::gist)
                .distinct()
                .toList();
        return pod.selecting(selector, terms.stream().anyMatch(Term::isEmpty) ? List.of() : terms);
    }

    private Term gist(Term term) {
        return new Term(Stream.concat(
                        clauses.stream()
                                .flatMap(clause -> clause.anyOf().stream())
                                .filter(option -> term.impliesAny(List.of(option))),
                        term.requirements().stream()
                                .filter(own -> own.isIn() && own.key().equals(Vocabulary.COMPUTE_CLASS)))
                .toList());
    }

    /** The clauses, if they are short enough to be said whole. A part of them would be no fix. */
    public Optional<String> inWords(Vocabulary vocabulary) {
        boolean whole = clauses.stream()
                .flatMap(clause -> clause.anyOf().stream())
                .allMatch(option -> option.values().size() <= Wording.ITEMS);
        String words = clauses.stream()
                .map(clause -> clause.anyOf().stream()
                        .map(option -> Wording.requirement(option, vocabulary))
                        .collect(Collectors.joining(" or ")))
                .collect(Collectors.joining("; and "));
        return whole && words.length() <= Wording.REMEDY_LENGTH ? Optional.of(words) : Optional.empty();
    }

    /** What the namespace may use instead, in a sentence. */
    public String instead(CandidateSet offering, CandidateIndex index) {
        CandidateSet open = offering.and(index.known()).without(closed);
        List<String> models = CandidateIndex.among(index.models(), open);
        if (open.isEmpty()) {
            return clauses.stream().anyMatch(clause -> clause.anyOf().isEmpty())
                    ? "No node label tells what is open to it from what is closed; see gpu-usher pools."
                    : "No known pool with this accelerator is open to it.";
        }
        return "It may use " + Wording.pools(index.pools(open), Wording.LISTED)
                + (models.isEmpty() ? "" : " (" + Text.list(models, Wording.LISTED) + ")") + ".";
    }
}
