/** How to reach an API server, and as whom: what kubectl makes of a kubeconfig. */
@NullMarked
package io.gpuusher.kube.connect;

import org.jspecify.annotations.NullMarked;
