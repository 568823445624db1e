/** Writes what the commands read of a live cluster as one file. */
@NullMarked
package io.gpuusher.report.snapshot;

import org.jspecify.annotations.NullMarked;
