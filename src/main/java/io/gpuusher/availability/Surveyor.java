package io.gpuusher.availability;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.CacheBuilder;
import io.gpuusher.input.Field;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Quantity;
import io.gpuusher.usage.NodeUsage;
import io.gpuusher.usage.PodRelations;
import io.gpuusher.usage.Usage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Tries pods against nodes as the scheduler's filters do, but for the reasons that pass: what other pods hold, and where they are. Not thread-safe. */
public final class Surveyor {
    private static final int SURVEYS_KEPT = 32;

    private static final Comparator<NodeFit> NEAREST_FIRST = Comparator.<NodeFit>comparingInt(
                    node -> node.obstacles().size())
            .thenComparingLong(node -> -node.free())
            .thenComparing(NodeFit::name);

    /** All that a survey depends on. */
    private record SurveyInputs(
            Map<String, Long> amounts,
            List<String> unknownResources,
            List<String> deviceClaims,
            Pod.Scheduling scheduling,
            PodRelations relations,
            List<Object> ownPart,
            Optional<JsonNode> claimStatuses,
            BitSet nodes) {}

    private final Usage usage;
    private final Topology topology;
    private final Map<SurveyInputs, Survey> surveys = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(SURVEYS_KEPT)
            .<SurveyInputs, Survey>build()
            .asMap();

    public Surveyor(Usage usage, Inventory inventory) {
        this.usage = usage;
        topology = new Topology(usage, inventory);
    }

    public Usage usage() {
        return usage;
    }

    /** Over the nodes that the pod may use. */
    public Survey survey(Waiter waiter) {
        return survey(waiter, waiter.evaluation().remaining());
    }

    /** Over some other nodes, of which the pod's selectors and tolerations may shut out any. */
    public Survey survey(Waiter waiter, CandidateSet candidates) {
        // A claim that was made for the pod matters only once it is allocated.
        Field statuses = waiter.stored().get("status", "resourceClaimStatuses");
        boolean allocated = statuses.items().stream()
                .anyMatch(status -> usage.allocatedOn()
                        .containsKey(waiter.pod().namespace() + "/"
                                + status.get("resourceClaimName").text()));
        SurveyInputs shape = new SurveyInputs(
                waiter.evaluation().demand().amounts(),
                waiter.evaluation().demand().unknownResources(),
                waiter.pod().deviceClaims(),
                waiter.pod().scheduling(),
                waiter.relations(),
                topology.partOf(waiter),
                Optional.of(statuses.node()).filter(unused -> allocated),
                candidates.toBits());
        return surveys.computeIfAbsent(shape, unused -> tryEach(waiter, candidates));
    }

    private Survey tryEach(Waiter waiter, CandidateSet candidates) {
        CandidateIndex index = waiter.inventory().index();
        Devices devices = new Devices(waiter, usage);
        Map<Cause, Function<NodeUsage, Optional<String>>> checks = Map.of(
                Cause.NODE_UNAVAILABLE, node -> NodeUnavailable.obstacle(waiter, node),
                Cause.OTHER_RESOURCES, node -> OtherResources.obstacle(waiter, node),
                Cause.HOST_PORT, node -> HostPorts.obstacle(waiter, node),
                Cause.POD_AFFINITY, new PodAffinity(waiter, topology)::obstacle,
                Cause.SPREAD, new Spread(waiter, topology)::obstacle);
        List<NodeFit> nodes = new ArrayList<>();
        devices.reachable(candidates.and(index.nodes())).positions().forEach(position -> {
            NodeUsage node =
                    requireNonNull(usage.nodes().get(index.candidate(position).name()));
            Map<Cause, String> obstacles = new EnumMap<>(Cause.class);
            checks.forEach((cause, check) -> check.apply(node).ifPresent(words -> obstacles.put(cause, words)));
            Answer accelerators = Busy.fit(waiter, node, devices.fit(position, node));
            if (accelerators != Answer.YES) {
                obstacles.put(accelerators == Answer.NO ? Cause.BUSY : Cause.UNKNOWN, "");
            }
            long free = devices.areWanted()
                    ? devices.free(position, node)
                    : node.unheld(waiter.accelerator()) / Quantity.ONE;
            nodes.add(new NodeFit(
                    position,
                    node,
                    node.node().isUsableNow(index.vocabulary()),
                    free,
                    obstacles,
                    obstacles.isEmpty()
                            ? podsWithRoom(
                                    waiter,
                                    node,
                                    devices.areWanted() ? free / Math.max(1, devices.needed()) : Long.MAX_VALUE)
                            : 0));
        });
        nodes.sort(NEAREST_FIRST);
        return new Survey(
                waiter.accelerator(),
                devices.areWanted()
                        ? devices.needed()
                        : waiter.evaluation().demand().amount(waiter.accelerator()) / Quantity.ONE,
                nodes);
    }

    private static long podsWithRoom(Waiter waiter, NodeUsage node, long byDevices) {
        boolean alone = !waiter.relations().ports().isEmpty()
                || waiter.relations().antiAffinity().stream().anyMatch(term -> term.selects(waiter.labels()));
        long pods = Math.min(alone ? 1 : byDevices, node.unheld("pods") / Quantity.ONE);
        for (Map.Entry<String, Long> amount :
                waiter.evaluation().demand().amounts().entrySet()) {
            pods = Math.min(pods, node.unheld(amount.getKey()) / amount.getValue());
        }
        return Math.max(1, pods);
    }
}
