/** The log, metrics and Events. */
@NullMarked
package io.gpuusher.telemetry;

import org.jspecify.annotations.NullMarked;
