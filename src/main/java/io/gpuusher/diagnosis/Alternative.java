package io.gpuusher.diagnosis;

import tools.jackson.databind.node.ArrayNode;

/**
 * A change with which the pod would start now.
 *
 * @param patch a JSON Patch for its manifest
 */
public record Alternative(String description, ArrayNode patch) {}
