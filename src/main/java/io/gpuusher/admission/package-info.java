/** The two webhooks and their preview: exemptions and modes. */
@NullMarked
package io.gpuusher.admission;

import org.jspecify.annotations.NullMarked;
