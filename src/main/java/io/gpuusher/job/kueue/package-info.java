/** What comes of a pod under each flavor that Kueue may pick for it, and how to keep Kueue to those that work. */
@NullMarked
package io.gpuusher.job.kueue;

import org.jspecify.annotations.NullMarked;
