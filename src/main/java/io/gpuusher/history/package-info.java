/** The audit trail: what was refused, for whom and how often, counted by the replicas and kept in ConfigMaps. */
@NullMarked
package io.gpuusher.history;

import org.jspecify.annotations.NullMarked;
