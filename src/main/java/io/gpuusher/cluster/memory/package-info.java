/** Pools that had nodes, kept in a ConfigMap. */
@NullMarked
package io.gpuusher.cluster.memory;

import org.jspecify.annotations.NullMarked;
