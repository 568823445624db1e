/** Turns infrastructure code and the clouds' own listings into a configuration. Only the fields named here are ever read, since states hold secrets. */
@NullMarked
package io.gpuusher.importer;

import org.jspecify.annotations.NullMarked;
