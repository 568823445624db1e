/** Reads ResourceQuotas and Kueue's objects. */
@NullMarked
package io.gpuusher.cluster.quota;

import org.jspecify.annotations.NullMarked;
