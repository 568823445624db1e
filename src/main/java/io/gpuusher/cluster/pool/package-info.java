/** Pools, each merged from its nodes, memory, declaration and autoscaler groups. */
@NullMarked
package io.gpuusher.cluster.pool;

import org.jspecify.annotations.NullMarked;
