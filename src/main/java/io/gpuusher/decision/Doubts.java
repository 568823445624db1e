package io.gpuusher.decision;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.demand.NodeConstraint;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.filter.DeviceFilter;
import io.gpuusher.decision.filter.Funnel;
import io.gpuusher.decision.filter.MinValuesFilter;
import io.gpuusher.decision.filter.SharingFilter;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.decision.placement.TolerationPlanner;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.device.Claims;
import io.gpuusher.inventory.device.DeviceClaim;
import io.gpuusher.inventory.device.DeviceRequest;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.inventory.index.Tainted;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Syntax;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What is unknown about a pod that is admitted without certainty. */
final class Doubts {
    private static final int NAMES_SHOWN = 3;

    private Doubts() {}

    static List<Finding> unknownResources(Pod pod, ResourceDemand demand) {
        List<Finding> warnings = new ArrayList<>();
        for (String name : demand.unknownResources()
                .subList(0, Math.min(NAMES_SHOWN, demand.unknownResources().size()))) {
            warnings.add(Finding.of(
                    Code.UNVERIFIED,
                    "No node advertises " + Text.name(name) + " (from " + Wording.sources(pod, name)
                            + "); the pod cannot start until one does."));
        }
        return warnings;
    }

    static List<Finding> unseenClaims(Pod pod, Inventory inventory) {
        return inventory.claims().unseen(pod).stream()
                .limit(NAMES_SHOWN)
                .map(reference -> {
                    String claim = reference.substring(0, reference.indexOf('/')) + " " + DeviceClaim.nameIn(reference)
                            + " (from " + pod.path() + ".resourceClaims)";
                    return Finding.of(
                            Code.UNVERIFIED,
                            claim
                                    + inventory
                                            .whyLeftOut(reference)
                                            .map(fault -> " cannot be judged: " + fault + ".")
                                            .orElse(" was not found; the pod cannot start until it exists."));
                })
                .toList();
    }

    static Finding about(Funnel funnel) {
        CandidateIndex index = funnel.constraints().index();
        CandidateSet remaining = funnel.remaining();
        // A live node has the most to say, then a candidate whose doubt is about this pod, and then the sources that
        // know most.
        int position = remaining
                .positions()
                .limit(64)
                .boxed()
                .min(Comparator.comparing(
                        index::candidate,
                        Comparator.comparing((Candidate each) -> !each.isNode())
                                .thenComparing(each -> !each.doubt().isEmpty())
                                .thenComparing(Candidate::source)))
                .orElseThrow();
        // A node's own doubt is about its device plugin, which a claim does not need.
        boolean byClaims = funnel.constraints().demand().acceleratorNames().stream()
                .allMatch(name -> name.startsWith(Vocabulary.DEVICE_CLASS));
        String doubt = DeviceFilter.doubt(funnel)
                .or(() -> MinValuesFilter.doubt(funnel.constraints(), index.pool(position), remaining))
                .orElse(
                        byClaims && index.candidate(position).isNode()
                                ? ""
                                : index.candidate(position).doubt());
        return Finding.of(
                Code.UNVERIFIED,
                "Cannot confirm that this pod can run: "
                        + (doubt.isEmpty() ? unknownOf(position, funnel.constraints()) : unmetSelector(funnel) + doubt)
                        + ".");
    }

    /** The start of a sentence that names a selector which no known node meets; empty if there is none, or the known pools' own answer follows. */
    private static String unmetSelector(Funnel funnel) {
        PodConstraints pod = funnel.constraints();
        CandidateSet known = pod.offering().and(pod.index().known());
        if (!funnel.remaining().intersects(known)) {
            return "";
        }
        return (pod.terms().size() == 1 ? pod.everyConstraint() : pod.nodeConstraints().stream())
                .filter(constraint -> {
                    CandidateSet match = constraint.match(pod.index());
                    return match.answer() != Answer.YES || !match.best().intersects(known);
                })
                .findFirst()
                .map(constraint ->
                        "no known node has " + constraint.wanted(pod.index().vocabulary()) + "; ")
                .orElse("");
    }

    private static String unknownOf(int position, PodConstraints constraints) {
        CandidateIndex index = constraints.index();
        String pool = index.pool(position).equals(Candidate.NO_POOL)
                ? "node " + index.candidate(position).name()
                : "pool " + index.pool(position);
        Optional<NodeConstraint> open = constraints
                .everyConstraint()
                .filter(constraint -> constraint.match(index).answer(position) == Answer.MAYBE)
                .findFirst();
        if (open.isPresent()) {
            return unknownLabel(open.get(), pool, index.candidate(position), index.vocabulary());
        }
        Optional<Tainted> taint = new TolerationPlanner(constraints).doubtAbout(position);
        if (taint.isPresent()) {
            return passingTaint(taint.get(), pool, index.candidate(position));
        }
        for (String name : constraints.wantedInSeveralUnits()) {
            if (index.resource(name).severalUnits().answer(position) == Answer.MAYBE) {
                return pool + " shares its GPUs, and its device plugin may refuse more than 1 " + Text.name(name)
                        + " for a container";
            }
        }
        Optional<String> size = constraints.demand().amounts().keySet().stream()
                .filter(name -> index.resource(name)
                                .atLeast(constraints.demand().amount(name))
                                .answer(position)
                        == Answer.MAYBE)
                .findFirst();
        if (size.isPresent()) {
            return unknownSize(size.get(), pool, position, constraints);
        }
        if (SharingFilter.withSmallCards(constraints).answer(position) != Answer.NO) {
            return "a share cannot be larger than a card, and those of " + pool + " have less memory than it asks for";
        }
        if (constraints.takesShares() && !constraints.wantedInSeveralUnits().isEmpty()) {
            return "HAMi takes each of a container's shares from a different card, and " + pool
                    + " may not have that many";
        }
        if (constraints.offering().answer(position) == Answer.YES
                && !constraints.pod().deviceClaims().isEmpty()) {
            return "it is not known whether the devices of " + pool
                    + " can serve its claims; they may be tainted, or lack what a selector reads";
        }
        return pool + " has not published devices of "
                + Wording.resources(constraints.demand().acceleratorNames(), " or ")
                + " yet; its DRA driver may not be running";
    }

    private static String unknownLabel(
            NodeConstraint constraint, String pool, Candidate candidate, Vocabulary vocabulary) {
        String wanted = constraint.wanted(vocabulary);
        if (constraint.requirements().stream().anyMatch(vocabulary::isAboutState)) {
            return "no node that fits has " + wanted + " yet; a controller may set it later";
        }
        if (constraint.topic() == NodeConstraint.Topic.ZONE
                && candidate.labels().late().contains(Vocabulary.ZONE)) {
            return pool + " is at zero, and the autoscaler does not know that it is in " + wanted
                    + ". An administrator can add the zone to its capacity.cluster-autoscaler.kubernetes.io/labels";
        }
        if (constraint.requirements().stream()
                .anyMatch(each -> candidate.labels().late().contains(each.key()))) {
            return pool + " is at zero, and the autoscaler may start no node for " + wanted
                    + ", which a daemon adds after boot. Use the annotation " + Pod.ACCELERATOR;
        }
        return "it is not known whether " + pool + " has " + wanted;
    }

    private static String passingTaint(Tainted tainted, String pool, Candidate candidate) {
        String taint = Text.name(tainted.taint().toString());
        return tainted.standing().isFence()
                ? "node " + candidate.name() + " is fenced off by the taint " + taint
                        + ". If that is its pool's own, an administrator can declare it in pools[].taints"
                : pool + " had the taint " + taint
                        + " when it last had nodes. If it still has, name the pool with the annotation " + Pod.POOL;
    }

    private static String unknownSize(String name, String pool, int position, PodConstraints constraints) {
        String asked = Quantity.format(name, constraints.demand().amount(name)) + " " + Wording.resource(name);
        if (constraints.index().candidate(position).capacity().amount(name) == 0) {
            return pool + " has not been seen to offer " + Wording.resource(name);
        }
        return Syntax.isStandardResource(name)
                ? asked + " is nearly a whole machine of " + pool + ", and the system's own pods need some of it"
                : "a node of " + pool + " may not have " + asked;
    }

    /** The class may be on its way, with its driver. */
    static List<Finding> missingClasses(Pod pod, Claims claims) {
        Stream<String> claimed = claims.of(pod).stream()
                .filter(each -> !each.claim().allocated())
                .flatMap(each -> each.claim().options().stream())
                .map(DeviceRequest.Option::deviceClass);
        return claimed.distinct()
                .filter(name -> !claims.classes().contains(name))
                .limit(NAMES_SHOWN)
                .map(name -> Finding.of(
                        Code.UNVERIFIED,
                        "DeviceClass " + Text.name(name) + " was not found; the pod cannot start until it exists."
                                + (claims.classes().isEmpty()
                                        ? ""
                                        : " Classes: " + Text.names(claims.classes(), Wording.LISTED) + ".")))
                .toList();
    }

    /** Why a refusal is only a warning, or that the namespace's defaults could not be applied. */
    static Optional<Finding> gap(Funnel funnel) {
        Inventory inventory = funnel.constraints().inventory();
        String namespace = funnel.constraints().pod().namespace();
        return (funnel.faults().isEmpty() ? inventory.unreadableNamespace(namespace) : inventory.gapFor(namespace))
                .map(gap -> Finding.of(Code.UNVERIFIED, "This answer may be wrong: " + gap + "."));
    }
}
