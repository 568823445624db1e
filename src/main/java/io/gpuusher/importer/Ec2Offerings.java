package io.gpuusher.importer;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.input.Field;
import tools.jackson.databind.JsonNode;

/** Where AWS sells each instance type. Those without accelerators are left out. */
final class Ec2Offerings implements InputFormat {
    private final Catalog catalog;

    Ec2Offerings(Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public String description() {
        return "the JSON of `aws ec2 describe-instance-type-offerings --location-type availability-zone`";
    }

    @Override
    public boolean recognises(JsonNode document) {
        return document.has("InstanceTypeOfferings");
    }

    @Override
    public void read(Field document, Findings findings) {
        // With a page missing, a type would seem not to be sold where it is.
        if (!document.get("NextToken").text().isEmpty()) {
            throw document.fault("is only the first page; run the command without --max-items or --no-paginate");
        }
        for (Field offering : document.get("InstanceTypeOfferings").items()) {
            if (!offering.get("LocationType").text().equals("availability-zone")) {
                throw offering.get("LocationType")
                        .fault("expected zones by name; run the command with --location-type availability-zone");
            }
            String type = PoolDraft.name(offering.get("InstanceType"));
            if (!catalog.machines().isCpuOnly(type)) {
                findings.sold(type, PoolDraft.name(offering.get("Location")));
            }
        }
    }
}
