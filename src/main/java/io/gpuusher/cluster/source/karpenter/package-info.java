/** What Karpenter's NodePools and NodeOverlays allow. */
@NullMarked
package io.gpuusher.cluster.source.karpenter;

import org.jspecify.annotations.NullMarked;
