package io.gpuusher.decision.fix;

import io.gpuusher.decision.filter.Feasibility;
import io.gpuusher.decision.filter.Funnel;
import io.gpuusher.decision.filter.VolumeFilter;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Denial;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.model.PodEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Puts a denial together: its findings, and a confirmed fix or else advice for an administrator. */
public final class Explainer {
    private final Feasibility denied;
    private final Snapshot snapshot;

    private Explainer(Feasibility denied, Snapshot snapshot) {
        this.denied = denied;
        this.snapshot = snapshot;
    }

    /** The denial of a pod that cannot run. */
    public static Denial denial(Feasibility denied, Snapshot snapshot) {
        Explainer explainer = new Explainer(denied, snapshot);
        return denied.funnel()
                .map(funnel -> new Denial(
                        funnel.faults().get(0).filter().code(), () -> explainer.explain(List.of(), List.of(), funnel)))
                .orElseGet(() -> new Denial(Code.UNKNOWN_RESOURCE, explainer::misspelt));
    }

    private Explanation misspelt() {
        Set<String> retired = snapshot.inventory()
                .vocabulary()
                .catalog()
                .resources()
                .retired()
                .keySet();
        List<String> sentences = new ArrayList<>();
        denied.demand()
                .typos()
                .forEach((name, corrections) ->
                        sentences.add(Text.name(name) + " (from " + Wording.sources(denied.pod(), name) + ") "
                                + (retired.contains(name) ? "is retired" : "is not an accelerator's name")
                                + "; the right name is " + corrections.get(0)));
        List<Explanation.Finding> typos =
                List.of(new Explanation.Finding(Code.UNKNOWN_RESOURCE, Wording.joined(sentences, ". ") + ".", ""));
        List<PodEdit> corrections = FixSearch.corrections(denied.pod(), denied.demand());
        return Feasibility.of(denied.pod().with(corrections), snapshot)
                .funnel()
                .map(funnel -> explain(typos, corrections, funnel))
                .orElseGet(() -> new Explanation(typos, List.of(), "Correct the names."));
    }

    private Explanation explain(List<Explanation.Finding> typos, List<PodEdit> corrections, Funnel funnel) {
        List<Explanation.Finding> findings =
                Stream.concat(typos.stream(), funnel.findings().stream()).toList();
        Optional<List<PodEdit>> rest = new FixSearch(snapshot).find(funnel);
        if (rest.isEmpty()) {
            return new Explanation(findings, List.of(), advice(funnel), caveat(funnel));
        }
        List<PodEdit> fix =
                Stream.concat(corrections.stream(), rest.get().stream()).toList();
        String instructions = Wording.joined(
                fix.stream().map(edit -> edit.describe(denied.pod())).toList(), "; ");
        // The fix was found for the renamed pod, so it applies to the submitted one only after the renames.
        return new Explanation(
                findings,
                Stream.concat(denied.renames().stream(), fix.stream()).toList(),
                "Fix: " + instructions + ".",
                caveat(funnel));
    }

    private static String advice(Funnel funnel) {
        return (funnel.failsAt(VolumeFilter.class) ? "Use volumes that share a zone with the accelerator. " : "")
                + "An administrator can add a pool that fits, or declare one that is at zero nodes under \"pools\" in gpu-usher's configuration.";
    }

    /** A pool may have been changed while it was at zero. */
    private String caveat(Funnel funnel) {
        Inventory inventory = snapshot.inventory();
        return funnel.faults().stream()
                .limit(1)
                .flatMap(fault -> inventory.index().pools(fault.entered()).stream())
                .filter(pool -> !inventory.pool(pool).lastSeen().isEmpty())
                .findFirst()
                .map(pool -> "Pool " + pool + " was last seen on "
                        + inventory.pool(pool).lastSeen()
                        + "; if it has changed since, an administrator can run: gpu-usher forget " + pool)
                .orElse("");
    }
}
