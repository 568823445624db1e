package io.gpuusher.importer;

import io.gpuusher.input.Field;
import tools.jackson.databind.JsonNode;

/** One GKE cluster, as gcloud describes it: its pools, and whether it makes others on demand. */
final class GcloudCluster implements InputFormat {
    @Override
    public String description() {
        return "the JSON of `gcloud container clusters describe`";
    }

    @Override
    public boolean recognises(JsonNode document) {
        return document.has("name") && (document.path("nodePools").isArray() || document.has("autopilot"));
    }

    @Override
    public void read(Field document, Findings findings) {
        boolean autopilot = document.get("autopilot", "enabled").flag();
        if (autopilot
                || document.get("autoscaling", "enableNodeAutoprovisioning").flag()) {
            findings.madeOnDemand("GKE");
        }
        // Autopilot's pools come and go, so they are none to vouch for.
        if (!autopilot) {
            document.get("nodePools").items().forEach(pool -> new GcloudNodePools().read(pool, findings));
        }
    }
}
