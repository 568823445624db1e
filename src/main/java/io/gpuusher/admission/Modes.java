package io.gpuusher.admission;

import io.gpuusher.admission.json.Review;
import io.gpuusher.config.Config;
import io.gpuusher.config.Mode;
import io.gpuusher.config.Policy;
import io.gpuusher.decision.context.NodeAccess;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Severity;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.inventory.device.ClaimReader;
import io.gpuusher.policy.NamespaceRules;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The modes that hold for one object, and all that follows from them. No other class compares modes. */
public record Modes(
        Mode placement, Mode policy, Optional<Mode> tolerationGuard, Optional<Mode> deviceGuard, boolean mayRefuse) {
    /**
     * What comes of some findings.
     *
     * @param mode the one that decided
     * @param denials what is refused, or would be but for audit mode: at most one finding for each template
     * @param warnings what the object's author is told; in audit mode, what is only recorded
     */
    record Ruling(Verdict verdict, Mode mode, List<Finding> denials, List<Finding> warnings) {}

    static Modes of(Review review, Snapshot snapshot, Caller caller) {
        Config config = snapshot.config();
        Policy.GuardModes guards = config.policy().guards();
        boolean guarded = guards.applyIn(review.namespace());
        UnaryOperator<Mode> inForce = mode -> caller == Caller.AUDIT ? Mode.ENFORCE : mode;
        // A label that names no mode is ignored.
        Mode placement = caller == Caller.EXPLAIN
                ? Mode.ENFORCE
                : inForce.apply(Mode.of(snapshot.inventory()
                                .namespace(review.namespace())
                                .mode())
                        .orElse(config.mode()));
        // No one would read the refusal of a workload that an operator makes.
        boolean mayRefuse = review.isPod()
                || review.group().equals(ClaimReader.GROUP)
                || (config.workloads() != Config.Workloads.WARN
                        && (caller == Caller.EXPLAIN || review.controller().isEmpty()));
        return new Modes(
                placement == Mode.ENFORCE && !mayRefuse ? Mode.WARN : placement,
                inForce.apply(config.policy().mode()),
                guards.tolerations().mode().filter(mode -> guarded).map(inForce),
                guards.visibleDevices().mode().filter(mode -> guarded).map(inForce),
                mayRefuse);
    }

    /** The same, but with warnings shown even in audit mode. */
    Modes aloud() {
        return new Modes(
                placement == Mode.AUDIT ? Mode.WARN : placement, policy, tolerationGuard, deviceGuard, mayRefuse);
    }

    /** In audit mode a pod gets only what the policy requires, since a namespace's label cannot switch that off. */
    public boolean patchesPods() {
        return placement != Mode.AUDIT;
    }

    boolean enforcesPolicy() {
        return policy == Mode.ENFORCE;
    }

    boolean isOn(Code.Check check) {
        return of(check).isPresent();
    }

    /** Whether this check refuses the pods that fail it. */
    public boolean enforces(Code.Check check) {
        return of(check).equals(Optional.of(Mode.ENFORCE));
    }

    /** A policy in warn mode closes nothing, and one in audit mode changes nothing at all. */
    NodeAccess access(NamespaceRules rules) {
        return switch (policy) {
            case ENFORCE -> rules::allowed;
            case WARN -> rules::granted;
            case AUDIT -> NodeAccess.UNRESTRICTED;
        };
    }

    boolean refuses(List<Finding> findings) {
        for (Finding finding : findings) {
            if (wouldRefuse(finding) && of(finding) == Mode.ENFORCE) {
                return true;
            }
        }
        return false;
    }

    /** A denial comes without warnings. What is in audit mode is recorded only if there is nothing to tell the object's author. */
    Ruling apply(List<Finding> findings) {
        if (findings.isEmpty()) {
            return new Ruling(Verdict.ALLOW, placement, findings, findings);
        }
        if (refuses(findings)) {
            return new Ruling(Verdict.DENY, Mode.ENFORCE, refusalsUnder(Mode.ENFORCE, findings), List.of());
        }
        List<Finding> shown =
                findings.stream().filter(finding -> of(finding) != Mode.AUDIT).toList();
        if (!shown.isEmpty()) {
            return new Ruling(
                    Verdict.WARN, shown.stream().anyMatch(Finding::isBreach) ? Mode.WARN : placement, List.of(), shown);
        }
        return new Ruling(Verdict.ALLOW, Mode.AUDIT, refusalsUnder(Mode.AUDIT, findings), findings);
    }

    /** Whether nothing is done or said in this mode. */
    static boolean onlyRecords(Mode mode) {
        return mode == Mode.AUDIT;
    }

    /** An installed webhook's answer does not give its mode. */
    static Mode reported() {
        return Mode.ENFORCE;
    }

    private List<Finding> refusalsUnder(Mode mode, List<Finding> findings) {
        Set<String> templates = new HashSet<>();
        return findings.stream()
                .filter(finding -> wouldRefuse(finding) && of(finding) == mode && templates.add(finding.template()))
                .toList();
    }

    private boolean wouldRefuse(Finding finding) {
        return finding.severity() == Severity.INVALID || (finding.severity() == Severity.REFUSAL && mayRefuse);
    }

    private Mode of(Finding finding) {
        if (finding.severity() == Severity.INVALID) {
            return Mode.ENFORCE;
        }
        return finding.isBreach() ? of(finding.code().check()).orElse(Mode.AUDIT) : placement;
    }

    private Optional<Mode> of(Code.Check check) {
        return switch (check) {
            case PLACEMENT -> Optional.of(placement);
            case POLICY -> Optional.of(policy);
            case TOLERATION_GUARD -> tolerationGuard;
            case DEVICE_GUARD -> deviceGuard;
        };
    }

    /** What a finding can come to in this mode. */
    public static List<Verdict> verdictsIn(Mode mode) {
        return switch (mode) {
            case ENFORCE -> List.of(Verdict.DENY, Verdict.WARN);
            case WARN -> List.of(Verdict.WARN);
            case AUDIT -> List.of(Verdict.ALLOW);
        };
    }
}
