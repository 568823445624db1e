package io.gpuusher.catalog;

import java.util.List;
import java.util.Map;

/** A GPU model, and what the platforms call it. machines.yaml explains each part. */
public record GpuModel(
        String name,
        String maker,
        int gib,
        String gke,
        String aws,
        String awsMib,
        List<String> products,
        Map<Long, Integer> gkeCores) {
    /** Whether this is a platform's own name for it. */
    boolean isLabelled(String value) {
        return gke.equals(value) || aws.equals(value) || products.contains(value);
    }
}
