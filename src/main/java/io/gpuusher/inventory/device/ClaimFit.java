package io.gpuusher.inventory.device;

import io.gpuusher.inventory.index.CandidateSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Where one claim can be allocated.
 *
 * @param views the candidates whose devices are known, by how the claim sees them
 * @param offered those that have some suitable device for each request
 * @param holding those that can serve the whole claim
 * @param unknown those whose devices are not known; they are in both of the above, as maybe
 * @param errors those at which the scheduler gives up on the whole pod, by {@link Allocator#schedulerError why}
 */
public record ClaimFit(
        Map<ClaimView, CandidateSet> views,
        CandidateSet offered,
        CandidateSet holding,
        CandidateSet unknown,
        Map<String, CandidateSet> errors) {
    private static final int COMBINATIONS = 64;

    private record Combination(List<ClaimView> views, CandidateSet holders) {}

    /** The candidates among these that can serve all the claims at once. */
    public static CandidateSet holdingAll(
            List<ClaimFit> claims, CandidateSet among, Predicate<DeviceRequest> decisive) {
        CandidateSet each = claims.stream().map(ClaimFit::holding).reduce(among, CandidateSet::and);
        if (claims.size() < 2) {
            return each;
        }
        List<Combination> combinations = List.of(new Combination(List.of(), each));
        for (ClaimFit claim : claims) {
            combinations = combinations.stream()
                    .flatMap(claim::refined)
                    .limit(COMBINATIONS + 1)
                    .toList();
            if (combinations.size() > COMBINATIONS) {
                return each.doubted();
            }
        }
        return CandidateSet.anyOf(combinations, alike -> alike.holders.atBest(Allocator.answer(alike.views, decisive)))
                .or(each.and(CandidateSet.anyOf(claims, ClaimFit::unknown)));
    }

    private Stream<Combination> refined(Combination earlier) {
        return views.entrySet().stream()
                .filter(view -> view.getValue().intersects(earlier.holders))
                .map(view -> new Combination(
                        Stream.concat(earlier.views.stream(), Stream.of(view.getKey()))
                                .toList(),
                        earlier.holders.and(view.getValue())));
    }

    /** Why a selector cannot be evaluated on one of these candidates. The scheduler gives up on the whole pod if it fails there too. */
    public Optional<String> failureAmong(CandidateSet candidates) {
        return views.entrySet().stream()
                .filter(view ->
                        !view.getKey().failure().isEmpty() && view.getValue().intersects(candidates))
                .map(view -> view.getKey().failure())
                .sorted()
                .findFirst();
    }
}
