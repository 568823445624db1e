/** The tolerations and selectors to add to a pod. */
@NullMarked
package io.gpuusher.decision.placement;

import org.jspecify.annotations.NullMarked;
