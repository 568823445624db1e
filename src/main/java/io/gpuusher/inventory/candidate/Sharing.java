package io.gpuusher.inventory.candidate;

import io.gpuusher.model.Answer;
import io.gpuusher.model.Quantity;
import java.util.Map;

/** Whether a candidate's device plugin gives one container more than one unit of a resource that may be shared. */
public final class Sharing {
    private static final String GKE_STRATEGY = "cloud.google.com/gke-gpu-sharing-strategy";
    private static final String GKE_CLIENTS = "cloud.google.com/gke-max-shared-clients-per-gpu";
    private static final String RENAMED = ".shared";

    private final String resource;
    private final String renamed;
    private final String strategyLabel;
    private final String productLabel;

    public Sharing(String resource) {
        this.resource = resource;
        renamed = resource + RENAMED;
        strategyLabel = resource + ".sharing-strategy";
        productLabel = resource + ".product";
    }

    public Answer grantsSeveral(Candidate candidate) {
        Map<String, String> labels = candidate.labels().fixed();
        String gke = resource.equals("nvidia.com/gpu") ? labels.getOrDefault(GKE_STRATEGY, "") : "";
        if (gke.equals("time-sharing")) {
            return Answer.NO;
        }
        if (gke.equals("mps")) {
            return hasOneDevice(candidate);
        }
        // NVIDIA's plugin refuses or not by failRequestsGreaterThanOne, which no label shows.
        boolean labelledShared = !labels.getOrDefault(strategyLabel, "none").equals("none")
                || labels.getOrDefault(productLabel, "").endsWith("-SHARED");
        boolean shared = resource.endsWith(RENAMED)
                || (labelledShared && candidate.capacity().amount(renamed) == 0);
        return shared ? Answer.MAYBE : Answer.YES;
    }

    /** GKE's MPS grants several shares only on a node with a single physical device. */
    private Answer hasOneDevice(Candidate candidate) {
        long clients = Quantity.parse(candidate.labels().fixed().getOrDefault(GKE_CLIENTS, ""))
                .orElse(0);
        long shares = candidate.capacity().amount(resource);
        return clients <= 0 || shares == Quantity.AMPLE ? Answer.MAYBE : Answer.of(shares <= clients);
    }
}
