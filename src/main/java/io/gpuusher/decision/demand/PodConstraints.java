package io.gpuusher.decision.demand;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Dimension;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.context.AllowedNodes;
import io.gpuusher.decision.context.DecisionContext;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Container;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Everything that a pod demands of a node, gathered from its spec, its namespace and its volumes.
 *
 * @param candidates all that it could be placed on
 * @param offering the candidates that have its accelerators
 * @param conditions those that always hold
 * @param asks those among them that come from annotations
 * @param terms those of each affinity term, of which one must hold; a single empty list where there is no affinity
 * @param injecting whether we may add to the pod
 */
public record PodConstraints(
        Pod pod,
        Inventory inventory,
        ResourceDemand demand,
        CandidateSet candidates,
        CandidateSet offering,
        List<Condition> conditions,
        List<Condition.Ask> asks,
        List<List<Condition>> terms,
        boolean injecting,
        AllowedNodes allowed) {

    public static PodConstraints of(Pod pod, ResourceDemand demand, DecisionContext context) {
        Inventory inventory = context.inventory();
        CandidateIndex index = inventory.index();
        Vocabulary vocabulary = index.vocabulary();
        List<Condition> conditions = new ArrayList<>();
        CandidateSet candidates = inventory.usable();
        if (pod.isBound()) {
            Condition node = new Condition.NodeName(pod.scheduling().nodeName());
            conditions.add(node);
            candidates = candidates.or(node.match(index).and(index.unknownNode()));
        }
        CandidateSet offering = candidates;
        for (List<String> names : demand.accelerators()) {
            offering = offering.and(offered(names, index));
        }
        Map<String, String> ofClass = inventory.runtimeClassOf(pod).nodeSelector();
        pod.scheduling().nodeSelector().forEach((key, value) -> {
            if (!value.equals(ofClass.get(key))) {
                conditions.add(label(Requirement.in(key, value), false, vocabulary));
            }
        });
        ofClass.forEach((key, value) -> conditions.add(new Condition.OfRuntimeClass(
                Condition.Topic.of(vocabulary.dimension(key)), Requirement.in(key, value))));
        List<Condition.Ask> asks = AnnotationResolver.of(pod, demand, inventory, offering);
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
        if (index.gates().exist()) {
            Stream<Requirement> named = Stream.concat(
                    Stream.concat(conditions.stream(), terms.stream().flatMap(List::stream))
                            .flatMap(condition -> condition.requirements().stream()),
                    ComputeClassRules.defaultFor(pod, inventory).stream());
            candidates = index.gates().openTo(named, candidates);
        }
        return new PodConstraints(
                pod,
                inventory,
                demand,
                candidates,
                offering.and(candidates),
                conditions,
                asks,
                terms.isEmpty() ? List.of(List.of()) : terms,
                isInjecting(pod, inventory),
                context.access().of(pod.namespace(), offering));
    }

    public static boolean isInjecting(Pod pod, Inventory inventory) {
        String setting = pod.annotations()
                .getOrDefault(
                        Pod.INJECT,
                        inventory.namespace(pod.namespace()).defaults().getOrDefault(Pod.INJECT, ""));
        return !setting.strip().equalsIgnoreCase("false");
    }

    public static CandidateSet offered(List<String> names, CandidateIndex index) {
        return CandidateSet.anyOf(names, name -> index.resource(name).offered());
    }

    private static List<Condition> conditions(Term term, Vocabulary vocabulary) {
        return term.isEmpty()
                ? List.of(new Condition.EmptyTerm())
                : term.requirements().stream()
                        .map(requirement -> label(requirement, true, vocabulary))
                        .toList();
    }

    private static Condition label(Requirement requirement, boolean affinity, Vocabulary vocabulary) {
        return new Condition.Label(Condition.Topic.of(vocabulary.dimension(requirement.key())), requirement, affinity);
    }

    public CandidateIndex index() {
        return inventory.index();
    }

    /** Every condition, whether it always holds or belongs to a term. */
    public Stream<Condition> everyCondition() {
        return Stream.concat(conditions.stream(), terms.stream().flatMap(List::stream));
    }

    /** The accelerators of which one container asks for more than one unit. */
    public List<String> wantedInSeveralUnits() {
        List<String> several = new ArrayList<>(demand.acceleratorNames());
        several.removeIf(name -> pod.largestShare(name) <= Quantity.ONE);
        return several;
    }

    

    /** Whether someone whose rules we do not know has the last word on where it goes. */
    public boolean isPlacedByOthers() {
        return pod.placer() != Pod.Placer.SCHEDULER
                || !index().vocabulary()
                        .catalog()
                        .placers()
                        .schedulers()
                        .contains(pod.scheduling().schedulerName());
    }

    /** Whether its accelerators are HAMi's shares, of which a container gets at most one from each card. */
    public boolean takesShares() {
        Catalog catalog = index().vocabulary().catalog();
        for (Container container : pod.containers()) {
            for (String name : container.names()) {
                if (!demand.amounts().containsKey(name)
                        && catalog.resources().parameters().contains(name)) {
                    return true;
                }
            }
        }
        return catalog.placers().sharingSchedulers().contains(pod.scheduling().schedulerName());
    }

    /** The members of each pool that the pod is confined to by name; none for a pool that we do not know. */
    public Map<String, CandidateSet> namedPools() {
        Map<String, CandidateSet> pools = new HashMap<>();
        for (Requirement naming : poolRequirements()) {
            for (String name : naming.values()) {
                pools.merge(name, index().label(naming.key()).holders(name), CandidateSet::or);
            }
        }
        return pools;
    }

    /** The requirements by which it names its pools. Affinity confines a pod to pools only if every term names some. */
    public List<Requirement> poolRequirements() {
        List<Requirement> always = poolsNamedBy(conditions);
        ComputeClassRules.defaultFor(pod, inventory).ifPresent(always::add);
        List<Requirement> withTerms = new ArrayList<>(always);
        for (List<Condition> term : terms) {
            List<Requirement> named = poolsNamedBy(term);
            if (named.isEmpty()) {
                return always;
            }
            withTerms.addAll(named);
        }
        return withTerms;
    }

    private List<Requirement> poolsNamedBy(List<Condition> some) {
        List<Requirement> naming = new ArrayList<>();
        for (Condition condition : some) {
            if (condition instanceof Condition.Ask ask && ask.dimension() == Dimension.POOL) {
                naming.addAll(ask.anyOf());
            } else if (condition instanceof Condition.Label label
                    && label.requirement().isIn()
                    && index().vocabulary().dimension(label.requirement().key()) == Dimension.POOL) {
                naming.add(label.requirement());
            }
        }
        return naming;
    }

/** Whether the pod, one of its annotations or the policy says anything of this label. */
public boolean constrains(String key) {
 for (Condition.Ask ask : asks) { for (Requirement option : ask.anyOf()) { if (option.key().equals(key)) { return true; } } }
 return pod.constrains(key::equals) || allowed.mentions(key); }
}
