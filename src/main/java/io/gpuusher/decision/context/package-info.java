/** What a decision is given: the inventory, the configuration, and the nodes that the policy leaves open. */
@NullMarked
package io.gpuusher.decision.context;

import org.jspecify.annotations.NullMarked;
