/** The candidates as bit sets, by label, resource and taint. */
@NullMarked
package io.gpuusher.inventory.index;

import org.jspecify.annotations.NullMarked;
