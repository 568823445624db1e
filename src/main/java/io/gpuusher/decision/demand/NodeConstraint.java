package io.gpuusher.decision.demand;

import io.gpuusher.catalog.Dimension;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Term;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One thing that a pod demands of a node's labels or name, and where the demand comes from. */
public sealed interface NodeConstraint {
    /** What a constraint is about, which decides the filter that applies it. */
    enum Topic {
        MODEL,
        NODE,
        ZONE,
        VOLUME;

        static Topic of(Dimension dimension) {
            return switch (dimension) {
                case MODEL -> MODEL;
                case ZONE -> ZONE;
                case POOL, OTHER -> NODE;
            };
        }
    }

    Topic topic();

    CandidateSet match(CandidateIndex index);

    /** What it demands, in words. */
    String wanted(Vocabulary vocabulary);

    /** The field or object that demands it. */
    String source(Pod pod);

    /** What it demands of labels, of which any may do. */
    default List<Requirement> requirements() {
        return List.of();
    }

    /** The zones that it leaves, if it lists them. */
    default Optional<Set<String>> zones(Vocabulary vocabulary) {
        return zonesOf(requirements().stream().map(List::of).toList(), vocabulary);
    }

    private static Optional<Set<String>> zonesOf(List<List<Requirement>> anyOf, Vocabulary vocabulary) {
        Set<String> zones = new HashSet<>();
        for (List<Requirement> all : anyOf) {
            Optional<List<String>> listed = Requirement.listedBy(all.stream()
                    .filter(each -> vocabulary.canonical(each.key()).equals(Vocabulary.ZONE))
                    .toList());
            // An empty zone is Azure's word for none.
            if (listed.isEmpty() || listed.get().contains("")) {
                return Optional.empty();
            }
            zones.addAll(listed.get());
        }
        return anyOf.isEmpty() ? Optional.empty() : Optional.of(zones);
    }

    /** The values that it asks for by name, if it does. */
    default List<String> named() {
        return List.of();
    }

    /** A nodeSelector entry, or one requirement of a required affinity term. */
    record Label(Topic topic, Requirement requirement, boolean affinity) implements NodeConstraint {
        @Override
        public List<Requirement> requirements() {
            return List.of(requirement);
        }

        @Override
        public List<String> named() {
            return requirement.isIn() ? requirement.values() : List.of();
        }

        @Override
        public CandidateSet match(CandidateIndex index) {
            return index.match(requirement);
        }

        @Override
        public String wanted(Vocabulary vocabulary) {
            return Wording.requirement(requirement, vocabulary);
        }

        @Override
        public String source(Pod pod) {
            if (!affinity && pod.record().inferredKeys().contains(requirement.key())) {
                return "gpu-usher, which added it before another webhook changed the pod";
            }
            return pod.path() + (affinity ? ".affinity.nodeAffinity" : ".nodeSelector");
        }
    }

    /** An entry of the nodeSelector that the pod's RuntimeClass adds. No edit to the pod's own can lift it. */
    record OfRuntimeClass(Topic topic, Requirement requirement) implements NodeConstraint {
        @Override
        public List<Requirement> requirements() {
            return List.of(requirement);
        }

        @Override
        public CandidateSet match(CandidateIndex index) {
            return index.match(requirement);
        }

        @Override
        public String wanted(Vocabulary vocabulary) {
            return Wording.requirement(requirement, vocabulary);
        }

        @Override
        public String source(Pod pod) {
            return "RuntimeClass " + Text.name(pod.scheduling().runtimeClass());
        }
    }

    record EmptyTerm() implements NodeConstraint {
        @Override
        public Topic topic() {
            return Topic.NODE;
        }

        @Override
        public CandidateSet match(CandidateIndex index) {
            return CandidateSet.NONE;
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

    record NodeName(String name) implements NodeConstraint {
        @Override
        public Topic topic() {
            return Topic.NODE;
        }

        @Override
        public CandidateSet match(CandidateIndex index) {
            CandidateSet node = index.label(Requirement.NODE_NAME).holders(name);
            return node.isEmpty() ? index.unknownNode() : node;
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

    record OfVolume(Pod.Volume volume, List<Term> terms) implements NodeConstraint {
        /** The nodes that it is on, if it is a local volume. */
        public List<String> hosts() {
            List<List<String>> byTerm = terms.stream()
                    .map(term -> Requirement.listedBy(term.requirements().stream()
                                    .filter(each -> each.key().matches(".*(hostname|/node)"))
                                    .toList())
                            .orElse(List.of()))
                    .toList();
            return byTerm.contains(List.of())
                    ? List.of()
                    : byTerm.stream().flatMap(List::stream).distinct().toList();
        }

        @Override
        public Optional<Set<String>> zones(Vocabulary vocabulary) {
            return zonesOf(terms.stream().map(Term::requirements).toList(), vocabulary);
        }

        @Override
        public Topic topic() {
            return Topic.VOLUME;
        }

        @Override
        public CandidateSet match(CandidateIndex index) {
            return index.matchVolume(terms);
        }

        @Override
        public String wanted(Vocabulary vocabulary) {
            return Wording.joined(
                    terms.stream()
                            .flatMap(term -> term.requirements().stream())
                            .filter(requirement -> !requirement.operator().equals(Requirement.DOES_NOT_EXIST))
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
            Dimension dimension, String annotation, List<String> named, boolean fromNamespace, List<Requirement> anyOf)
            implements NodeConstraint {
        @Override
        public List<Requirement> requirements() {
            return anyOf;
        }

        @Override
        public Topic topic() {
            return Topic.of(dimension);
        }

        @Override
        public CandidateSet match(CandidateIndex index) {
            return CandidateSet.anyOf(anyOf, index::match);
        }

        @Override
        public String wanted(Vocabulary vocabulary) {
            return switch (annotation) {
                case Pod.SPOT -> "spot capacity";
                case Pod.MIN_MEMORY -> "GPUs of " + named.get(0) + " or more";
                default ->
                    Text.label(dimension) + " "
                            + Wording.joined(named.stream().map(Text::name).toList(), " or ");
            };
        }

        @Override
        public String source(Pod pod) {
            return "annotation " + annotation + (fromNamespace ? " on namespace " + Text.name(pod.namespace()) : "");
        }
    }
}
