/** Live nodes, and the templates that they give for the next ones. */
@NullMarked
package io.gpuusher.cluster.node;

import org.jspecify.annotations.NullMarked;
