package io.gpuusher.cluster.memory;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.NodeGroup;
import io.gpuusher.cluster.node.NodeTemplate;
import io.gpuusher.cluster.node.TaintHistory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What one build of the inventory saw that is worth remembering.
 *
 * @param groups of each named pool that has nodes, its autoscaler groups
 * @param withAccelerators those of these pools that have any
 * @param fenced the pools in which some node has a fence
 * @param status the autoscaler's groups: none if its status is gone, and absent if we cannot tell
 */
public record Observation(
        List<NodeTemplate> templates,
        Map<String, List<String>> groups,
        Set<String> withAccelerators,
        Map<String, TaintHistory> taintHistories,
        Set<String> fenced,
        Optional<List<NodeGroup>> status,
        Vocabulary vocabulary) {}
