/** Who may use which accelerators: what is closed to a namespace, and the checks that need no node. */
@NullMarked
package io.gpuusher.decision.policy;

import org.jspecify.annotations.NullMarked;
