/** The commands. */
@NullMarked
package io.gpuusher.cli;

import org.jspecify.annotations.NullMarked;
