/** DRA claims, and whether the devices of a node can serve them. */
@NullMarked
package io.gpuusher.inventory.device;

import org.jspecify.annotations.NullMarked;
