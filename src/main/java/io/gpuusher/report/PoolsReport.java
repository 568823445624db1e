package io.gpuusher.report;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.gpuusher.admission.Verdict;
import io.gpuusher.decision.policy.Fence;
import io.gpuusher.decision.policy.PolicyNotes;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code pools} found. */
public record PoolsReport(
        boolean complete,
        List<String> reasons,
        List<PoolSummary> pools,
        List<String> policyNotes,
        @JsonIgnore boolean someClosed)
        implements Report {
    /** With a namespace, only what that may use once the policy is enforced. */
    public static PoolsReport of(Snapshot snapshot, Optional<String> namespace) {
        Inventory inventory = snapshot.inventory();
        CandidateIndex index = inventory.index();
        CandidateSet closed = namespace
                .map(name -> Fence.closedTo(name, snapshot.enforcingPolicy()))
                .orElse(CandidateSet.NONE);
        List<String> reasons = Stream.concat(
                        inventory.blindSpots().stream(),
                        inventory.index().candidates().stream()
                                .filter(PoolSummary::isGuess)
                                .map(Candidate::doubt))
                .distinct()
                .toList();
        return new PoolsReport(
                reasons.isEmpty(),
                reasons,
                PoolSummary.of(inventory, index.all().without(closed)),
                PolicyNotes.of(snapshot),
                !closed.isEmpty());
    }

    @Override
    public int exitStatus() {
        return OK;
    }

    @Override
    public void print(Console console) {
        Table table = new Table(
                "POOL", "MODEL", "ZONES", "NODES", "LARGEST NODE", "INJECTED TAINTS", "RESERVED TAINTS", "SOURCE");
        for (PoolSummary pool : pools) {
            table.add(
                    pool.name(),
                    String.join(",", pool.models()),
                    String.join(",", pool.zones()),
                    pool.nodes() + (pool.maxNodes() == null ? "" : "/" + pool.maxNodes()),
                    pool.largestNode().entrySet().stream()
                            .map(amount -> amount.getKey() + "=" + amount.getValue())
                            .collect(Collectors.joining(",")),
                    String.join(",", pool.taints().injected()),
                    String.join(",", pool.taints().reserved()),
                    String.join(",", pool.sources()));
        }
        if (pools.isEmpty()) {
            console.out()
                    .println(
                            someClosed
                                    ? "The policy leaves this namespace no known accelerator pool."
                                    : "No accelerator pools are known.");
        } else {
            table.print(console.out());
        }
        console.out().println();
        console.out()
                .println(
                        complete
                                ? console.paint(Verdict.ALLOW, "The inventory is complete.")
                                : console.paint(Verdict.WARN, "The inventory is not complete:"));
        reasons.forEach(gap -> console.out().println("  - " + Text.line(gap, 500)));
        if (!policyNotes.isEmpty()) {
            console.out().println(console.paint(Verdict.WARN, "The policy needs a look:"));
            policyNotes.forEach(note -> console.out().println("  - " + Text.line(note, 500)));
        }
    }
}
