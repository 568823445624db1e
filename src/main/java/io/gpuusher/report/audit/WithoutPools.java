package io.gpuusher.report.audit;

import io.gpuusher.admission.Admission;
import io.gpuusher.admission.Caller;
import io.gpuusher.admission.Judgement;
import io.gpuusher.admission.json.Review;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Severity;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import java.util.List;
import java.util.Optional;

/** What would stop working if some pools went: only the findings that their going causes. */
public final class WithoutPools implements Question {
    private final Snapshot now;
    private final Snapshot after;
    private final List<String> pools;

    /** Throws an {@link InputException} for a pool that is not known, since a slip would otherwise read as "nothing needs it". */
    public WithoutPools(Snapshot snapshot, List<String> pools) {
        this.pools = pools;
        now = snapshot;
        CandidateIndex index = snapshot.inventory().index();
        after = new Snapshot(
                snapshot.inventory()
                        .within(index.all().without(CandidateSet.anyOf(pools, pool -> members(pool, index)))),
                snapshot.config());
    }

    private static CandidateSet members(String pool, CandidateIndex index) {
        CandidateSet members = index.members(index.poolCalled(pool))
                .or(CandidateSet.anyOf(
                        index.vocabulary().poolLabels(), key -> index.label(key).holders(pool)));
        if (members.isEmpty()) {
            throw new InputException("no pool " + Text.quoted(pool) + " is known; the pools are: "
                    + Text.names(index.pools(index.all().and(index.known())), 20));
        }
        return members;
    }

    /** A pod whose workload is judged comes back from that, and not as it is. */
    @Override
    public Optional<AuditReport.Item> ask(Review object) {
        if (object.hasJudgedOwner(now.config())) {
            return Optional.empty();
        }
        Review fresh = Question.unbound(object);
        Judgement without = Admission.judge(fresh, after, Caller.AUDIT);
        List<Finding> before = without.findings().isEmpty()
                ? List.of()
                : Admission.judge(fresh, now, Caller.AUDIT).findings();
        List<Finding> caused = without.findings().stream()
                .filter(finding ->
                        finding.severity() != Severity.NOTICE && before.stream().noneMatch(old -> covers(old, finding)))
                .toList();
        return caused.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        AuditReport.Item.of(object, without.finding(caused).outcome()));
    }

    /** What can never run as things are loses nothing. */
    private static boolean covers(Finding old, Finding finding) {
        return old.template().equals(finding.template())
                && (old.severity().meansNever()
                        || (old.code() == finding.code() && old.severity() == finding.severity()));
    }

    @Override
    public String summary(AuditReport.AuditSummary counts) {
        long needing = counts.refused() + counts.other();
        return needing + (needing == 1 ? " needs " : " need ") + Wording.pools(pools);
    }
}
