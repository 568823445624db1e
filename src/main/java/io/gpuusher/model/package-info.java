/** Plain Kubernetes values, with the scheduler's meaning. */
@NullMarked
package io.gpuusher.model;

import org.jspecify.annotations.NullMarked;
