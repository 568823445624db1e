package io.gpuusher.decision;

import io.gpuusher.inventory.CandidateIndex;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.Match;
import io.gpuusher.inventory.Quantity;
import io.gpuusher.inventory.Requirement;
import io.gpuusher.inventory.Term;
import io.gpuusher.inventory.Vocabulary;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Everything that a pod demands of a node, gathered from its spec, its namespace and its volumes.
 *
 * @param offering the candidates that have its accelerators
 * @param conditions those that always hold
 * @param asks those among them that come from annotations
 * @param terms those of each affinity term, of which one must hold; a single empty list where there is no affinity
 * @param injecting whether we may add to the pod
 */
record Needs(
        Pod pod,
        Inventory inventory,
        Demand demand,
        Match offering,
        List<Condition> conditions,
        List<Condition.Ask> asks,
        List<List<Condition>> terms,
        boolean injecting) {

    static Needs of(Pod pod, Demand demand, Inventory inventory) {
        CandidateIndex index = inventory.index();
        Vocabulary vocabulary = index.vocabulary();
        List<Condition> conditions = new ArrayList<>();
        Match offering = index.all();
        if (pod.isBound()) {
            Condition node = new Condition.NodeName(pod.scheduling().nodeName());
            conditions.add(node);
            offering = offering.or(node.match(index).and(index.stranger()));
        }
        for (List<String> names : demand.accelerators()) {
            offering = offering.and(offered(names, index));
        }
        pod.scheduling()
                .nodeSelector()
                .forEach((key, value) -> conditions.add(label(Requirement.in(key, value), false, vocabulary)));
        List<Condition.Ask> asks = Asks.of(pod, inventory, offering);
        conditions.addAll(asks);
        for (Pod.Volume volume : pod.volumes()) {
            List<Term> confinement = volume.claim().isEmpty()
                    ? inventory.storage().classes().get(volume.storageClass())
                    : inventory.storage().claims().get(pod.namespace() + "/" + volume.claim());
            if (confinement != null) {
                conditions.add(new Condition.Volume(volume, confinement));
            }
        }
        List<List<Condition>> terms = new ArrayList<>();
        pod.scheduling().affinity().forEach(term -> terms.add(conditions(term, vocabulary)));
        return new Needs(
                pod,
                inventory,
                demand,
                offering,
                conditions,
                asks,
                terms.isEmpty() ? List.of(List.of()) : terms,
                isInjecting(pod, inventory));
    }

    static boolean isInjecting(Pod pod, Inventory inventory) {
        String setting = pod.annotations()
                .getOrDefault(
                        Pod.INJECT,
                        inventory.namespace(pod.namespace()).defaults().getOrDefault(Pod.INJECT, ""));
        return !setting.strip().equalsIgnoreCase("false");
    }

    static Match offered(List<String> names, CandidateIndex index) {
        return Match.anyOf(names, name -> index.resource(name).offered());
    }

    private static List<Condition> conditions(Term term, Vocabulary vocabulary) {
        return term.isEmpty()
                ? List.of(new Condition.EmptyTerm())
                : term.requirements().stream()
                        .map(requirement -> label(requirement, true, vocabulary))
                        .toList();
    }

    private static Condition label(Requirement requirement, boolean affinity, Vocabulary vocabulary) {
        return new Condition.Label(Step.of(vocabulary.dimension(requirement.key())), requirement, affinity);
    }

    CandidateIndex index() {
        return inventory.index();
    }

    /** Every condition, whether it always holds or belongs to a term. */
    Stream<Condition> everyCondition() {
        return Stream.concat(conditions.stream(), terms.stream().flatMap(List::stream));
    }

    /** The accelerators of which one container asks for more than one unit. */
    List<String> wantedInSeveralUnits() {
        List<String> several = new ArrayList<>(demand.acceleratorNames());
        several.removeIf(name -> pod.largestShare(name) <= Quantity.ONE);
        return several;
    }
}
