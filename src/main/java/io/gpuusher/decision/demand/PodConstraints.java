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
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Everything that a pod demands of a node, gathered from its spec, its namespace and its volumes.
 *
 * @param candidates all that it could be placed on
 * @param offering the candidates that have its accelerators
 * @param nodeConstraints those that always hold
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
        List<NodeConstraint> nodeConstraints,
        List<NodeConstraint.Ask> asks,
        List<List<NodeConstraint>> terms,
        boolean injecting,
        AllowedNodes allowed) {

    public static PodConstraints of(Pod pod, ResourceDemand demand, DecisionContext context) {
        Inventory inventory = context.inventory();
        CandidateIndex index = inventory.index();
        Vocabulary vocabulary = index.vocabulary();
        List<NodeConstraint> nodeConstraints = new ArrayList<>();
        CandidateSet candidates = inventory.usable();
        if (pod.isBound()) {
            NodeConstraint node = new NodeConstraint.NodeName(pod.scheduling().nodeName());
            nodeConstraints.add(node);
            candidates = candidates.or(node.match(index).and(index.unknownNode()));
        }
        CandidateSet offering = candidates;
        for (List<String> names : demand.accelerators()) {
            offering = offering.and(offered(names, index));
        }
        for (String name : demand.accelerators().isEmpty() ? demand.possibleAccelerators() : List.<String>of()) {
            offering = index.advertised().contains(name)
                    ? offering.and(index.resource(name).offered())
                    : offering;
        }
        Map<String, String> ofClass = inventory.runtimeClassOf(pod).nodeSelector();
        pod.scheduling().nodeSelector().forEach((key, value) -> {
            if (!value.equals(ofClass.get(key))) {
                nodeConstraints.add(label(Requirement.in(key, value), false, vocabulary));
            }
        });
        ofClass.forEach((key, value) -> nodeConstraints.add(new NodeConstraint.OfRuntimeClass(
                NodeConstraint.Topic.of(vocabulary.dimension(key)), Requirement.in(key, value))));
        List<NodeConstraint.Ask> asks = AnnotationResolver.of(pod, demand, inventory, offering);
        nodeConstraints.addAll(asks);
        for (Pod.Volume volume : pod.volumes()) {
            List<Term> confinement = volume.claim().isEmpty()
                    ? inventory.storage().classes().get(volume.storageClass())
                    : inventory.storage().claims().get(pod.namespace() + "/" + volume.claim());
            if (confinement != null) {
                nodeConstraints.add(new NodeConstraint.OfVolume(volume, confinement));
            }
        }
        List<List<NodeConstraint>> terms = new ArrayList<>();
        pod.scheduling().affinity().forEach(term -> terms.add(nodeConstraints(term, vocabulary)));
        if (index.optIns().exist()) {
            Stream<Requirement> named = Stream.concat(
                    Stream.concat(nodeConstraints.stream(), terms.stream().flatMap(List::stream))
                            .flatMap(constraint -> constraint.requirements().stream()),
                    ComputeClassRules.defaultFor(pod, inventory).stream());
            candidates = index.optIns().openTo(named, candidates);
        }
        return new PodConstraints(
                pod,
                inventory,
                demand,
                candidates,
                offering.and(candidates),
                nodeConstraints,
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

    private static List<NodeConstraint> nodeConstraints(Term term, Vocabulary vocabulary) {
        return term.isEmpty()
                ? List.of(new NodeConstraint.EmptyTerm())
                : term.requirements().stream()
                        .map(requirement -> label(requirement, true, vocabulary))
                        .toList();
    }

    private static NodeConstraint label(Requirement requirement, boolean affinity, Vocabulary vocabulary) {
        return new NodeConstraint.Label(
                NodeConstraint.Topic.of(vocabulary.dimension(requirement.key())), requirement, affinity);
    }

    public CandidateIndex index() {
        return inventory.index();
    }

    /** Every constraint, whether it always holds or belongs to a term. */
    public Stream<NodeConstraint> everyConstraint() {
        return Stream.concat(nodeConstraints.stream(), terms.stream().flatMap(List::stream));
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
        List<Requirement> always = poolsNamedBy(nodeConstraints);
        ComputeClassRules.defaultFor(pod, inventory).ifPresent(always::add);
        List<Requirement> withTerms = new ArrayList<>(always);
        for (List<NodeConstraint> term : terms) {
            List<Requirement> named = poolsNamedBy(term);
            if (named.isEmpty()) {
                return always;
            }
            withTerms.addAll(named);
        }
        return withTerms;
    }

    private List<Requirement> poolsNamedBy(List<NodeConstraint> some) {
        List<Requirement> naming = new ArrayList<>();
        for (NodeConstraint constraint : some) {
            if (constraint instanceof NodeConstraint.Ask ask && ask.dimension() == Dimension.POOL) {
                naming.addAll(ask.anyOf());
            } else if (constraint instanceof NodeConstraint.Label label
                    && label.requirement().isIn()
                    && index().vocabulary().dimension(label.requirement().key()) == Dimension.POOL) {
                naming.add(label.requirement());
            }
        }
        return naming;
    }

    /** Whether the pod, one of its annotations or the policy says anything of this label. */
    public boolean constrains(String key) {
        for (NodeConstraint.Ask ask : asks) {
            for (Requirement option : ask.anyOf()) {
                if (option.key().equals(key)) {
                    return true;
                }
            }
        }
        return pod.constrains(key::equals) || allowed.mentions(key);
    }

    /** The candidates that have its accelerators, or may, and that count only for pods which ask for them. */
    public CandidateSet outOfReach() {
        return demand.accelerators().stream()
                .map(names -> offered(names, index()))
                .reduce(inventory.usable().without(candidates), CandidateSet::and);
    }

    /** Why a pool that was meant for accelerators can start no machine that has them, if there is such a pool. */
    public Optional<String> emptiedPool() {
        return outOfReach()
                .positions()
                .mapToObj(index()::candidate)
                .flatMap(candidate -> candidate.optIn().stream())
                .flatMap(optIn -> optIn.whyNothingElse().stream())
                .findFirst();
    }
}
