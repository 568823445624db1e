/** Dynamic resource allocation: classes, slices and claims. */
@NullMarked
package io.gpuusher.cluster.dra;

import org.jspecify.annotations.NullMarked;
