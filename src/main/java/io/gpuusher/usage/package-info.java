/** What is in use just now: by whom, on which node, and what others have said about it. No denial ever rests on this. */
@NullMarked
package io.gpuusher.usage;

import org.jspecify.annotations.NullMarked;
