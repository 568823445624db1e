/** What is known of vendors and platforms without being told. */
@NullMarked
package io.gpuusher.catalog;

import org.jspecify.annotations.NullMarked;
