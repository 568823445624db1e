/** Why a pod or a workload is not running, and what would start now: the decision and availability, put together. It does no input or output. */
@NullMarked
package io.gpuusher.diagnosis;

import org.jspecify.annotations.NullMarked;
