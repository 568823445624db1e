package io.gpuusher.importer;

import io.gpuusher.input.Field;
import io.gpuusher.model.Syntax;
import tools.jackson.databind.JsonNode;

/** One accelerator type in one zone, as gcloud lists it. */
final class GcloudAcceleratorTypes implements InputFormat {

    @Override
    public String description() {
        return "the JSON of `gcloud compute accelerator-types list`";
    }

    @Override
    public boolean recognises(JsonNode document) {
        return document.has("zone")
                && (document.path("kind").asString("").equals("compute#acceleratorType")
                        || document.has("maximumCardsPerInstance"));
    }

    @Override
    public void read(Field document, Findings findings) {
        String zone = document.get("zone").text().replaceFirst(".*/", "");
        if (zone.isEmpty() || !Syntax.isLabelValue(zone)) {
            throw document.get("zone").fault("expected a zone");
        }
        findings.sold(PoolDraft.name(document.get("name")), zone);
    }
}
