/** The kinds that say what is in use. The webhook watches none of them. */
@NullMarked
package io.gpuusher.cluster.usage;

import org.jspecify.annotations.NullMarked;
