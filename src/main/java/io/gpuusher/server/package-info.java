/** The routes of both ports, and the wiring of a running webhook. */
@NullMarked
package io.gpuusher.server;

import org.jspecify.annotations.NullMarked;
