/** One file for each source of candidates that are not nodes yet. */
@NullMarked
package io.gpuusher.cluster.source;

import org.jspecify.annotations.NullMarked;
