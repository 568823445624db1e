/** Looks at the cluster over and over, and tells people why their pods wait. Admission never depends on it. */
@NullMarked
package io.gpuusher.monitor;

import org.jspecify.annotations.NullMarked;
