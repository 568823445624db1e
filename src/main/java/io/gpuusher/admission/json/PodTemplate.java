package io.gpuusher.admission.json;

import io.gpuusher.input.Field;
import io.gpuusher.model.Container;
import io.gpuusher.model.Pod;
import java.util.List;

/**
 * A pod's spec within a submitted object.
 *
 * @param containers where each of the pod's {@link Container}s is
 * @param advisory whether a denial is only ever a warning here, because nothing is about to run or we do not know the object's rules
 */
public record PodTemplate(Pod pod, Field metadata, Field spec, List<Field> containers, boolean advisory) {}
