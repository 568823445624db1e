package io.gpuusher.decision.fix;

import io.gpuusher.model.PodEdit;
import java.util.List;

/**
 * A change that the decision has confirmed would admit a pod.
 *
 * @param costs what its reader should know before taking it
 */
public record Fix(List<PodEdit> edits, List<String> costs) {}
