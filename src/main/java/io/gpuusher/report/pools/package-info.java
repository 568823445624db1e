/** The {@code pools} command. */
@NullMarked
package io.gpuusher.report.pools;

import org.jspecify.annotations.NullMarked;
