/** The questions that {@code audit} asks of every pod and workload that exists. */
@NullMarked
package io.gpuusher.report.audit;

import org.jspecify.annotations.NullMarked;
