/** What {@code explain} finds, and how it is printed. */
@NullMarked
package io.gpuusher.report.explain;

import org.jspecify.annotations.NullMarked;
