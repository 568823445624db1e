/** Caches cluster objects, from watches or from files, and builds an inventory of them. */
@NullMarked
package io.gpuusher.cluster;

import org.jspecify.annotations.NullMarked;
