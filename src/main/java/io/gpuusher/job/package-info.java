/** Whether the pods of a workload can all run together. Each check speaks only where it knows a bound. */
@NullMarked
package io.gpuusher.job;

import org.jspecify.annotations.NullMarked;
