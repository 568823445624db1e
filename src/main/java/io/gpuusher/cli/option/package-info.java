/** The flags that several commands share, and those of the server. */
@NullMarked
package io.gpuusher.cli.option;

import org.jspecify.annotations.NullMarked;
