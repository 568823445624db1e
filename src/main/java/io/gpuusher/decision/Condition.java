package io.gpuusher.decision;

import io.gpuusher.input.Text;
import io.gpuusher.inventory.CandidateIndex;
import io.gpuusher.inventory.Dimension;
import io.gpuusher.inventory.Match;
import io.gpuusher.inventory.Requirement;
import io.gpuusher.inventory.Term;
import io.gpuusher.inventory.Vocabulary;
import java.util.List;

/** One thing that a pod demands of a node's labels or name, and where the demand comes from. */
sealed interface Condition {
    Step step();

    Match match(CandidateIndex index);

    /** What it demands, in words. */
    String wanted(Vocabulary vocabulary);

    /** The field or object that demands it. */
    String source(Pod pod);

    /** A nodeSelector entry, or one requirement of a required affinity term. */
    record Label(Step step, Requirement requirement, boolean affinity) implements Condition {
        @Override
        public Match match(CandidateIndex index) {
            return index.match(requirement);
        }

        @Override
        public String wanted(Vocabulary vocabulary) {
            return Wording.requirement(requirement, vocabulary);
        }

        @Override
        public String source(Pod pod) {
            return pod.path() + (affinity ? ".affinity.nodeAffinity" : ".nodeSelector");
        }
    }

    record EmptyTerm() implements Condition {
        @Override
        public Step step() {
            return Step.NODE;
        }

        @Override
        public Match match(CandidateIndex index) {
            return Match.NONE;
        }

        @Override
        public String wanted(Vocabulary vocabulary) {
            return "an empty term";
        }

        @Override
        public String source(Pod pod) {
            return pod.path() + ".affinity.nodeAffinity";
        }
    }

    record NodeName(String name) implements Condition {
        @Override
        public Step step() {
            return Step.NODE;
        }

        @Override
        public Match match(CandidateIndex index) {
            Match node = index.label(Requirement.NODE_NAME).holders(name);
            return node.isEmpty() ? index.stranger() : node;
        }

        @Override
        public String wanted(Vocabulary vocabulary) {
            return "node name " + Text.name(name);
        }

        @Override
        public String source(Pod pod) {
            return pod.path() + ".nodeName";
        }
    }

    record Volume(Pod.Volume volume, List<Term> terms) implements Condition {
        @Override
        public Step step() {
            return Step.VOLUME;
        }

        @Override
        public Match match(CandidateIndex index) {
            return index.matchAny(terms);
        }

        @Override
        public String wanted(Vocabulary vocabulary) {
            return Wording.joined(
                    terms.stream()
                            .flatMap(term -> term.requirements().stream())
                            .map(requirement -> Wording.requirement(requirement, vocabulary))
                            .distinct()
                            .toList(),
                    " or ");
        }

        @Override
        public String source(Pod pod) {
            return (volume.claim().isEmpty()
                            ? "volume " + Text.name(volume.name())
                            : "claim " + Text.name(volume.claim()))
                    + " in " + pod.path() + ".volumes";
        }
    }

    /**
     * What an annotation asks for.
     *
     * @param anyOf the same in the cluster's own labels; none if it cannot be written
     */
    record Ask(
            Dimension dimension, String annotation, List<String> values, boolean fromNamespace, List<Requirement> anyOf)
            implements Condition {
        @Override
        public Step step() {
            return anyOf.isEmpty() && dimension == Dimension.ZONE ? Step.MODEL : Step.of(dimension);
        }

        @Override
        public Match match(CandidateIndex index) {
            return Match.anyOf(anyOf, index::match);
        }

        @Override
        public String wanted(Vocabulary vocabulary) {
            return Text.label(dimension) + " "
                    + Wording.joined(values.stream().map(Text::name).toList(), " or ");
        }

        @Override
        public String source(Pod pod) {
            return "annotation " + annotation + (fromNamespace ? " on namespace " + Text.name(pod.namespace()) : "");
        }
    }
}
