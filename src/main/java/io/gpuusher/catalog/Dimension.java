package io.gpuusher.catalog;

/** What a node label is about. */
public enum Dimension {
    MODEL,
    POOL,
    ZONE,
    OTHER
}
