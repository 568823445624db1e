/** What a pod demands of a node, gathered from its spec, namespace and volumes. */
@NullMarked
package io.gpuusher.decision.demand;

import org.jspecify.annotations.NullMarked;
