/** The search for a change that would admit a denied pod. */
@NullMarked
package io.gpuusher.decision.fix;

import org.jspecify.annotations.NullMarked;
