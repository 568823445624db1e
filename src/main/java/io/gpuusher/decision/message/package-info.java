/** Codes, denials and warnings. */
@NullMarked
package io.gpuusher.decision.message;

import org.jspecify.annotations.NullMarked;
