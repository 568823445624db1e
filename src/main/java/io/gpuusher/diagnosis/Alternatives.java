package io.gpuusher.diagnosis;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Comparators;
import io.gpuusher.admission.Admission;
import io.gpuusher.admission.Caller;
import io.gpuusher.admission.JudgedPod;
import io.gpuusher.admission.Judgement;
import io.gpuusher.admission.json.PatchWriter;
import io.gpuusher.admission.json.PodTemplate;
import io.gpuusher.availability.NodeFit;
import io.gpuusher.availability.Survey;
import io.gpuusher.availability.Surveyor;
import io.gpuusher.availability.Waiter;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.fix.Fix;
import io.gpuusher.decision.message.Severity;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.RequestReducer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.node.ArrayNode;

/** Finds changes with which a waiting pod would start now. Each is confirmed twice: by admission, and against what is free. */
record Alternatives(Snapshot snapshot, Surveyor surveyor) {
    private static final int OFFERED = 2;
    private static final int NODES_TRIED = 3;

    /** One pod spec of a manifest, as admission would leave it. */
    record Admitted(Judgement judgement, JudgedPod pod, Waiter waiter) {
        static Optional<Admitted> of(Manifest manifest, Snapshot snapshot) {
            Judgement judgement = Admission.judge(manifest.review(), snapshot, Caller.CHECK);
            return judgement.pods().stream()
                    .filter(pod -> pod.template().pod().path().equals(manifest.template()))
                    .findFirst()
                    .map(pod -> of(judgement, pod));
        }

        static Admitted of(Judgement judgement, JudgedPod pod) {
            Evaluation evaluation = judgement.modes().patchesPods()
                    ? pod.evaluation()
                    : pod.evaluation().unpatched();
            return new Admitted(
                    judgement,
                    pod,
                    Waiter.ofTemplate(
                            evaluation,
                            pod.template().metadata(),
                            pod.template().spec()));
        }
    }

    /** Other nodes for the pod as it is come first, then less CPU or memory, and last fewer accelerators. */
    List<Alternative> of(Manifest manifest, PodsToPlace pods) {
        Optional<Admitted> admitted = Admitted.of(manifest, snapshot)
                .filter(each -> !each.waiter.accelerator().isEmpty());
        if (admitted.isEmpty() || !surveyor.usage().knowsPods()) {
            return List.of();
        }
        Evaluation evaluation = admitted.get().pod.evaluation();
        PodConstraints constraints = evaluation.constraintsOf(evaluation.pod());
        Survey everywhere = surveyor.survey(admitted.get().waiter, constraints.offering());
        CandidateSet closed = admitted.get()
                .pod
                .underPolicy()
                .constraintsOf(admitted.get().pod.underPolicy().pod())
                .allowed()
                .closed();
        List<NodeFit> open = everywhere.nodes().stream()
                .filter(node -> node.free() > 0
                        && node.suitsItsNeighbours()
                        && closed.answer(node.position()) == Answer.NO
                        && node.usableNow())
                .toList();

        List<Alternative> found = new ArrayList<>();
        CandidateSet elsewhere = CandidateSet.at(
                        open.stream().filter(NodeFit::hasRoom).mapToInt(NodeFit::position))
                .without(evaluation.remaining());
        for (int attempt = 0; attempt < NODES_TRIED && found.size() < OFFERED && !elsewhere.isEmpty(); attempt++) {
            Optional<Fix> fix = evaluation.fixWithin(elsewhere);
            if (fix.isEmpty()) {
                break;
            }
            confirm(manifest, admitted.get(), List.of(), fix, pods).ifPresent(found::add);
            elsewhere = elsewhere.without(evaluation.edited(fix.get().edits()).remaining());
        }
        if (found.size() < OFFERED) {
            smaller(manifest, admitted.get(), open, everywhere.needed(), pods).ifPresent(found::add);
        }
        return found.stream().distinct().toList();
    }

    /** The pod, cut down to what some node has free. */
    private Optional<Alternative> smaller(
            Manifest manifest, Admitted admitted, List<NodeFit> open, long needed, PodsToPlace pods) {
        Evaluation evaluation = admitted.pod.evaluation();
        Comparator<NodeFit> leastLost = Comparator.<NodeFit>comparingLong(node -> Math.max(0, needed - node.free()))
                .thenComparing(node -> evaluation.remaining().answer(node.position()) == Answer.NO);
        for (NodeFit node :
                open.stream().filter(each -> !each.hasRoom()).collect(Comparators.least(NODES_TRIED, leastLost))) {
            List<PodEdit> lower = new ArrayList<>();
            evaluation.demand().amounts().forEach((name, amount) -> {
                if (amount > node.usage().unheld(name)) {
                    lower.addAll(RequestReducer.totalTo(
                            evaluation.submitted(), name, node.usage().unheld(name)));
                }
            });
            // A pod with next to none of the CPU or memory that it asked for would start, and be of no use.
            boolean starved = lower.stream()
                    .anyMatch(edit -> edit instanceof PodEdit.SetAmount set
                            && set.amount()
                                    < evaluation
                                                    .submitted()
                                                    .containers()
                                                    .get(set.container())
                                                    .amount(set.name())
                                            / 8);
            Optional<Alternative> confirmed = lower.isEmpty() || starved
                    ? Optional.empty()
                    : confirm(
                            manifest,
                            admitted,
                            lower,
                            evaluation.edited(lower).fixWithin(CandidateSet.at(IntStream.of(node.position()))),
                            pods);
            if (confirmed.isPresent()) {
                return confirmed;
            }
        }
        return Optional.empty();
    }

    private Optional<Alternative> confirm(
            Manifest manifest, Admitted before, List<PodEdit> lower, Optional<Fix> move, PodsToPlace pods) {
        PodTemplate template = before.pod.template();
        List<PodEdit> edits =
                template.writable(Stream.concat(lower.stream(), move.map(Fix::edits).orElse(List.of()).stream())
                        .toList());
        ArrayNode patch = PatchWriter.write(manifest.review().object().node(), Map.of(template, edits));
        return Admitted.of(manifest.patched(patch), snapshot)
                .filter(after -> !patch.isEmpty()
                        && after.judgement.findings().stream()
                                .noneMatch(finding ->
                                        finding.severity().meansNever() || finding.severity() == Severity.STALL))
                .filter(after -> pods.fitIn(surveyor.survey(after.waiter)))
                .map(after -> new Alternative(
                        describe(
                                surveyor.survey(after.waiter),
                                edits,
                                template.pod(),
                                move.map(Fix::costs).orElse(List.of())),
                        patch));
    }

    private String describe(Survey survey, List<PodEdit> edits, Pod pod, List<String> costs) {
        CandidateIndex index = snapshot.inventory().index();
        Survey fitting = new Survey(survey.accelerator(), survey.needed(), survey.fitting());
        String steps = edits.stream().map(edit -> edit.describe(pod)).collect(joining("; "));
        return (fitting.wanted(index.vocabulary()) + ", in "
                        + Wording.pools(index.pools(
                                CandidateSet.at(fitting.nodes().stream().mapToInt(NodeFit::position))))
                        + ". " + StringUtils.capitalize(steps) + ". " + String.join(" ", costs))
                .strip();
    }
}
