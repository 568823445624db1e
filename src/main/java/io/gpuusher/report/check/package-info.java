/** The {@code check} command: its inputs, its judging, and its formats. */
@NullMarked
package io.gpuusher.report.check;

import org.jspecify.annotations.NullMarked;
