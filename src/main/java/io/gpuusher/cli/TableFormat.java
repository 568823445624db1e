package io.gpuusher.cli;

/** What {@code -o} takes where there is more to show than fits by default. */
enum TableFormat {
    TEXT,
    WIDE,
    JSON
}
