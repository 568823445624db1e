package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.RequestReducer;
import io.gpuusher.model.Requirement;
import java.util.List;

/** Keeps the candidates whose device plugin gives one container as many units as it asks for. */
public final class SharingFilter implements Filter {
    /** What a share asks of one card, in MiB. */
    private static final List<String> MEMORY = List.of("nvidia.com/gpumem", "volcano.sh/vgpu-memory");

    @Override
    public String name() {
        return "sharing";
    }

    @Override
    public Code code() {
        return Code.SHARING_LIMIT;
    }

    @Override
    public CandidateSet keep(PodConstraints pod, CandidateSet entered) {
        CandidateSet left = entered.doubting(withSmallCards(pod));
        for (String name : pod.wantedInSeveralUnits()) {
            left = left.and(pod.index().resource(name).severalUnits()).and(withEnoughCards(name, pod, entered));
        }
        return left;
    }

    /** Each share comes from a different card. Only the cards that a node registers, or a label, can show that it has that many. */
    private static CandidateSet withEnoughCards(String name, PodConstraints pod, CandidateSet entered) {
        CandidateIndex index = pod.index();
        if (!pod.takesShares()
                && !index.vocabulary().catalog().resources().shares().contains(name)) {
            return entered;
        }
        long shares = pod.pod().largestShare(name);
        CandidateSet others = pod.takesShares()
                ? entered.doubted()
                        .or(index.match(
                                new Requirement(name + ".count", "Gte", List.of(Long.toString(shares / Quantity.ONE)))))
                : entered;
        return others.without(registering(index))
                .or(registering(index).and(index.resource(Capacity.CARDS).atLeast(shares)));
    }

    /** The nodes whose cards all have less memory than a share asks for. That is only doubt, since a plugin can be set to count it in other units. */
    public static CandidateSet withSmallCards(PodConstraints pod) {
        if (!pod.index().advertised().contains(Capacity.CARD_MIB)) {
            return CandidateSet.NONE;
        }
        long asked = MEMORY.stream().mapToLong(pod.pod()::largestShare).max().orElse(0);
        return registering(pod.index())
                .without(pod.index().resource(Capacity.CARD_MIB).atLeast(asked));
    }

    private static CandidateSet registering(CandidateIndex index) {
        CandidateSet listing = index.resource(Capacity.CARDS).offered().and(index.nodes());
        return listing.answer() == Answer.YES ? listing.best() : CandidateSet.NONE;
    }

    @Override
    public Explanation.Fault explain(Funnel funnel, CandidateSet entered) {
        PodConstraints pod = funnel.constraints();
        String name = pod.wantedInSeveralUnits().get(0);
        String most = Quantity.format(name, most(name, pod.index(), entered));
        return new Explanation.Fault(
                code(),
                "A container asks for more than " + most + " " + Text.name(name) + " (from "
                        + Wording.sources(pod.pod(), name) + "), but every node that fits shares its GPUs.",
                "At most " + most + " per container in "
                        + Wording.pools(pod.index().pools(entered)) + ".");
    }

    /** One from each card, where a container may have several at all. */
    private static long most(String name, CandidateIndex index, CandidateSet among) {
        return Math.max(
                Quantity.ONE,
                index.resource(Capacity.CARDS)
                        .largestAmong(among.and(registering(index))
                                .and(index.resource(name).severalUnits())));
    }

    @Override
    public void relax(Relaxation fix) {
        for (String name : fix.constraints().wantedInSeveralUnits()) {
            if (!fix.narrow(fix.index()
                    .resource(name)
                    .severalUnits()
                    .and(withEnoughCards(name, fix.constraints(), fix.targets())))) {
                fix.add(RequestReducer.eachTo(fix.edited(), name, most(name, fix.index(), fix.targets())));
            }
        }
    }
}
