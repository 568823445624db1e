/** The funnel. Each step is one file: what it keeps, how it explains itself, and how it can be relaxed. */
@NullMarked
package io.gpuusher.decision.filter;

import org.jspecify.annotations.NullMarked;
