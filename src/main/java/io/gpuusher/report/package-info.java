/** What the commands compute and print. */
@NullMarked
package io.gpuusher.report;

import org.jspecify.annotations.NullMarked;
