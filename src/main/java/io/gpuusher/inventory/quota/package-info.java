/** What a namespace or a queue may use in all: ResourceQuotas, and Kueue's queues. */
@NullMarked
package io.gpuusher.inventory.quota;

import org.jspecify.annotations.NullMarked;
