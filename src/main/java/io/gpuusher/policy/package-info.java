/** "May it?" Reservations, limits and guards. They read an evaluation and never decide again, and they know no modes. */
@NullMarked
package io.gpuusher.policy;

import org.jspecify.annotations.NullMarked;
