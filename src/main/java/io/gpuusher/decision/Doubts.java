package io.gpuusher.decision;

import io.gpuusher.input.Text;
import io.gpuusher.inventory.Answer;
import io.gpuusher.inventory.CandidateIndex;
import io.gpuusher.inventory.Match;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says what is unknown about a pod that is admitted without certainty. */
final class Doubts {
    private static final int NAMES_SHOWN = 3;

    private Doubts() {}

    static List<Notice> unheardOf(Pod pod, Demand demand) {
        List<Notice> warnings = new ArrayList<>();
        for (String name : demand.unheard()
                .subList(0, Math.min(NAMES_SHOWN, demand.unheard().size()))) {
            warnings.add(Code.UNVERIFIED.warn("No node advertises " + Text.name(name) + " (from "
                    + Wording.sources(pod, name) + "); the pod cannot start until one does."));
        }
        return warnings;
    }

    static Notice about(Funnel funnel) {
        CandidateIndex index = funnel.needs().index();
        Match remaining = funnel.remaining();
        // A live node has the most to say, and the other sources follow in order of how much they know.
        int position = remaining
                .positions()
                .limit(64)
                .boxed()
                .min(Comparator.comparing(at -> index.candidate(at).source()))
                .orElseThrow();
        String doubt = index.candidate(position).doubt();
        return Code.UNVERIFIED.warn("Cannot confirm that this pod can run: "
                + (doubt.isEmpty() ? unknownOf(position, funnel.needs()) : doubt) + ".");
    }

    private static String unknownOf(int position, Needs needs) {
        CandidateIndex index = needs.index();
        String pool = "pool " + index.pool(position);
        Optional<Condition> open = needs.everyCondition()
                .filter(condition -> condition.match(index).answer(position) == Answer.MAYBE)
                .findFirst();
        if (open.isPresent()) {
            return "it is not known whether " + pool + " has " + open.get().wanted(index.vocabulary());
        }
        for (String name : needs.wantedInSeveralUnits()) {
            if (index.resource(name).severalUnits().answer(position) == Answer.MAYBE) {
                return pool + " shares its GPUs, and its device plugin may refuse more than 1 " + Text.name(name)
                        + " for a container";
            }
        }
        return "it is not known how much "
                + Stream.concat(needs.demand().acceleratorNames().stream(), needs.demand().amounts().keySet().stream())
                        .filter(name -> index.resource(name).offered().answer(position) == Answer.MAYBE)
                        .map(Wording::resource)
                        .findFirst()
                        .orElse("it needs")
                + " " + pool + " holds";
    }
}
