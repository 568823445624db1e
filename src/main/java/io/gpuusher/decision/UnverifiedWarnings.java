package io.gpuusher.decision;

import io.gpuusher.decision.demand.Condition;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.filter.DeviceFilter;
import io.gpuusher.decision.filter.Funnel;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Warning;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.device.Claims;
import io.gpuusher.inventory.device.DeviceRequest;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Syntax;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says what is unknown about a pod that is admitted without certainty. */
final class UnverifiedWarnings {
    private static final int NAMES_SHOWN = 3;

    private UnverifiedWarnings() {}

    static List<Warning> unheardOf(Pod pod, ResourceDemand demand) {
        List<Warning> warnings = new ArrayList<>();
        for (String name : demand.unheard()
                .subList(0, Math.min(NAMES_SHOWN, demand.unheard().size()))) {
            warnings.add(Code.UNVERIFIED.warn("No node advertises " + Text.name(name) + " (from "
                    + Wording.sources(pod, name) + "); the pod cannot start until one does."));
        }
        return warnings;
    }

    static Warning about(Funnel funnel) {
        CandidateIndex index = funnel.constraints().index();
        CandidateSet remaining = funnel.remaining();
        // A live node has the most to say, and the other sources follow in order of how much they know.
        int position = remaining
                .positions()
                .limit(64)
                .boxed()
                .min(Comparator.comparing(at -> index.candidate(at).source()))
                .orElseThrow();
        String doubt = DeviceFilter.doubt(
                        funnel.constraints(), funnel.constraints().offering())
                .orElse(index.candidate(position).doubt());
        return Code.UNVERIFIED.warn("Cannot confirm that this pod can run: "
                + (doubt.isEmpty() ? unknownOf(position, funnel.constraints()) : doubt) + ".");
    }

    private static String unknownOf(int position, PodConstraints constraints) {
        CandidateIndex index = constraints.index();
        String pool = index.pool(position).equals(Candidate.NO_POOL)
                ? "node " + index.candidate(position).name()
                : "pool " + index.pool(position);
        Optional<Condition> open = constraints
                .everyCondition()
                .filter(condition -> condition.match(index).answer(position) == Answer.MAYBE)
                .findFirst();
        if (open.isPresent()) {
            return "it is not known whether " + pool + " has " + open.get().wanted(index.vocabulary());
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
        if (constraints.takesShares() && !constraints.wantedInSeveralUnits().isEmpty()) {
            return "HAMi takes each of a container's shares from a different card, and " + pool
                    + " may not have that many";
        }
        if (constraints.offering().answer(position) == Answer.YES
                && !constraints.pod().deviceClaims().isEmpty()) {
            return "it is not known whether the devices of " + pool + " can serve its claims";
        }
        return pool + " has not published devices of "
                + Wording.resources(constraints.demand().acceleratorNames(), " or ") + " yet";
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
    static List<Warning> missingClasses(Pod pod, Claims claims) {
        Stream<String> claimed = claims.of(pod).stream()
                .filter(each -> !each.claim().allocated())
                .flatMap(each -> each.claim().options().stream())
                .map(DeviceRequest.Option::deviceClass);
        return claimed.distinct()
                .filter(name -> !claims.classes().contains(name))
                .limit(NAMES_SHOWN)
                .map(name -> Code.UNVERIFIED.warn(
                        "DeviceClass " + Text.name(name) + " was not found; the pod cannot start until it exists."
                                + (claims.classes().isEmpty()
                                        ? ""
                                        : " Classes: " + Text.names(claims.classes(), Wording.LISTED) + ".")))
                .toList();
    }
}
