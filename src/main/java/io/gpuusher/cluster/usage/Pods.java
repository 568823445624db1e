package io.gpuusher.cluster.usage;

import io.gpuusher.cluster.node.LabelMap;
import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.input.Interner;
import io.gpuusher.input.Projection;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Container;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Syntax;
import io.gpuusher.usage.LivePod;
import io.gpuusher.usage.ObjectRef;
import io.gpuusher.usage.PodRelations;
import java.util.Map;
import java.util.Optional;

/** Pods, in two kinds: of the many that run we keep little, and of those that have yet to start, enough to judge them. */
public final class Pods {
    private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";

    private static final String PLACE =
            "metadata(labels deletionTimestamp ownerReferences) status(phase) spec(nodeName schedulerName hostNetwork resources overhead resourceClaims "
                    + "containers(resources ports) initContainers(resources ports restartPolicy) affinity(podAntiAffinity("
                    + REQUIRED + ")))";

    /** No image, command or environment. */
    public static final String UNSTARTED =
            PLACE + " metadata(uid creationTimestamp annotations(gpu* kubernetes.io/config.mirror kueue.x-k8s.io/*)) "
                    + "spec(nodeSelector affinity tolerations topologySpreadConstraints schedulingGates runtimeClassName priorityClassName volumes(name persistentVolumeClaim ephemeral)) "
                    + "status(reason message nominatedNodeName resourceClaimStatuses conditions(type status reason message) containerStatuses(name state(waiting(reason message))) initContainerStatuses(name state(waiting(reason message))))";

    public static final WatchedKind<LivePod> RUNNING = WatchedKind.of(
                    "", "Pod", "pods", PLACE, pod -> read(pod, "Running"))
            .narrowed(query -> query.where("status.phase=Running"))
            .abridgedBy(Pods::placeOf);
    public static final WatchedKind<LivePod> PENDING = WatchedKind.of(
                    "", "Pod", "pods", UNSTARTED, pod -> read(pod, "Pending"))
            .narrowed(query -> query.where("status.phase=Pending"))
            .abridgedBy(Pods::placeOf);

    private static final Projection SIZE = Projection.of(
            "metadata(name namespace deletionTimestamp) spec(nodeName resources overhead containers(resources) initContainers(resources restartPolicy))");

    private Pods() {}

    /** What a pod takes up on its node, and nothing else. Empty if it has no node. */
    private static Optional<LivePod> placeOf(Field pod) {
        return read(Field.root(SIZE.apply(pod.node())), "Running");
    }

    private static Optional<LivePod> read(Field pod, String phase) {
        Field spec = pod.get("spec");
        String node = spec.get("nodeName").text();
        // A file may leave the status out.
        if (!pod.get("status", "phase")
                .text(node.isEmpty() ? "Pending" : "Running")
                .equals(phase)) {
            return Optional.empty();
        }
        String namespace = pod.get("metadata", "namespace").text("default").intern();
        Map<String, String> labels = pod.get("metadata", "labels").textMap();
        Map<String, Long> amounts = Container.totals(
                ApiTypes.resourcePlaces(spec, spec.get("containers").items()).stream()
                        .map(place -> ApiTypes.container(place.getKey(), place.getValue()))
                        .toList());
        boolean device = spec.get("resourceClaims").isPresent()
                || !amounts.keySet().stream().allMatch(Syntax::isStandardResource)
                || pod.get("metadata", "annotations").members().stream()
                        .anyMatch(each -> Pod.SHARE_ANNOTATIONS.contains(each.key()));
        return Optional.of(new LivePod(
                namespace,
                WatchedKind.nameOf(pod),
                Interner.copy(new LabelMap(labels)),
                ObjectRef.ownerOf(pod),
                node.intern(),
                spec.get("schedulerName").text("default-scheduler").intern(),
                pod.get("metadata", "deletionTimestamp").isPresent(),
                Interner.copy(amounts),
                device,
                PodRelations.read(spec, namespace, labels),
                Optional.of(pod.node()).filter(unused -> device && phase.equals("Pending"))));
    }
}
