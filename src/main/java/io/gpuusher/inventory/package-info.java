/** Everything that a decision reads, as one immutable snapshot. */
@NullMarked
package io.gpuusher.inventory;

import org.jspecify.annotations.NullMarked;
