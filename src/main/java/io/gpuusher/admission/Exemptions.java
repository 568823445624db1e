package io.gpuusher.admission;

import io.gpuusher.admission.json.Review;
import io.gpuusher.config.Config;
import io.gpuusher.model.Pod;

/** The requests that are answered without a decision. */
final class Exemptions {
    private Exemptions() {}

    static boolean apply(Review review, Config config) {
        boolean creating = review.operation().equals("CREATE");
        if (!review.subResource().isEmpty() || !(creating || review.operation().equals("UPDATE"))) {
            return true;
        }
        if (review.isPod()) {
            return !creating || review.isMirror();
        }
        return config.workloads() == Config.Workloads.OFF
                || review.metadata().get("deletionTimestamp").isPresent()
                || review.controller().isPresent();
    }

    /** Lets anyone see, in any mode, that the API server really calls us. A dry run creates nothing, so it bypasses nothing. */
    static boolean isProbe(Review review) {
        return review.dryRun()
                && review.metadata().get("annotations", Pod.PROBE).isPresent();
    }
}
