package io.gpuusher.catalog;

import java.util.List;

/** A GPU model, and what the platforms call it. machines.yaml explains each part. */
public record GpuModel(
        String name, String maker, int gib, String gke, String aws, String awsMib, List<String> products) {}
