package io.gpuusher.decision.context;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Requirement;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What the policy leaves open to one namespace.
 *
 * @param clauses the same in labels, which also holds for nodes that we have not seen
 * @param closed the candidates that it may not use
 * @param owned those that are reserved for it
 * @param policy the version of the policy
 */
public record AllowedNodes(List<Clause> clauses, CandidateSet closed, CandidateSet owned, String policy) {
    public static final AllowedNodes ALL = new AllowedNodes(List.of(), CandidateSet.NONE, CandidateSet.NONE, "");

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

    /** The node that a pod is bound to, if we can say whether it is open. One whose labels are late cannot be judged. */
    public CandidateSet judgedNode(Pod pod, CandidateIndex index) {
        if (!pod.isBound()) {
            return CandidateSet.NONE;
        }
        CandidateSet node =
                index.label(Requirement.NODE_NAME).holders(pod.scheduling().nodeName());
        boolean sure = node.intersects(closed)
                || clauses.stream()
                        .allMatch(clause -> CandidateSet.anyOf(clause.anyOf(), index::match)
                                        .and(node)
                                        .answer()
                                == Answer.YES);
        return sure ? node : CandidateSet.NONE;
    }
}
