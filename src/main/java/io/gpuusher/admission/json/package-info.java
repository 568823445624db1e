/** Reads reviews and pod specs, and writes JSON Patches. */
@NullMarked
package io.gpuusher.admission.json;

import org.jspecify.annotations.NullMarked;
