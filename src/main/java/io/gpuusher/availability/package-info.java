/** Why a pod that could run does not run now. It is the scheduler's "unschedulable", where the decision is its "unresolvable". There is one file for each cause. */
@NullMarked
package io.gpuusher.availability;

import org.jspecify.annotations.NullMarked;
