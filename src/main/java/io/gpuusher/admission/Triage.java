package io.gpuusher.admission;

import io.gpuusher.admission.json.PodTemplates;
import io.gpuusher.admission.json.Review;
import io.gpuusher.decision.Budget;
import io.gpuusher.inventory.Inventory;
import java.util.List;
import java.util.function.Predicate;

/** What the server must know of a review before it answers: whether that is quick, and whether to wait for the cache. */
public final class Triage {
    private static final int CLAIMS_AWAITED = 8;

    private Triage() {}

    /** A workload is never quick, since its checks walk the nodes. */
    public static boolean isQuick(Review review, Inventory inventory) {
        return review.isPod()
                && !review.oldObject().isPresent()
                && Budget.isLight(PodTemplates.of(review).get(0).pod(), inventory);
    }

    /** Whether an inventory has the namespace and the claims, which may have been made a moment before the object. */
    public static Predicate<Inventory> isKnown(Review review) {
        String namespace = review.namespace();
        List<String> claims = review.isPod() && review.operation().equals("CREATE")
                ? PodTemplates.of(review).get(0).pod().deviceClaims()
                : List.of();
        List<String> awaited = List.copyOf(claims.subList(0, Math.min(claims.size(), CLAIMS_AWAITED)));
        return inventory -> !inventory.isUnseen(namespace)
                && inventory.claims().byReference().keySet().containsAll(awaited);
    }
}
