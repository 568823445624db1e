package io.gpuusher.catalog;

import io.gpuusher.model.Taint;
import java.util.List;

/** What one cluster's administrator adds to the catalog. In resource names and transient labels, a trailing {@code *} matches a prefix. */
public record CatalogOverrides(
        List<String> poolLabels,
        List<String> modelLabels,
        List<String> selectorLabels,
        List<String> transientLabels,
        List<Taint> tolerated,
        List<Taint> transientTaints,
        List<String> accelerators,
        List<String> ignored) {}
