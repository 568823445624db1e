/** What a pod could run on: a node, or a description of nodes that may come. */
@NullMarked
package io.gpuusher.inventory.candidate;

import org.jspecify.annotations.NullMarked;
