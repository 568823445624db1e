package io.gpuusher.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import org.awaitility.core.ConditionTimeoutException;
import tools.jackson.databind.JsonNode;

/** Asks the real kube-scheduler where pods can run. */
public record RealScheduler(RealCluster cluster) {
    public static final String PODS = "/api/v1/namespaces/default/pods";

    /** Until the scheduler has seen the last node, and whatever this spec refers to, its refusals would prove nothing. */
    public void catchUp(String spec) {
        cluster.create(
                Yaml.parse(
                        "{apiVersion: v1, kind: Node, metadata: {name: sentinel, labels: {topology.kubernetes.io/zone: z-c, sentinel: 'yes'}}, status: {allocatable: {pods: '1'}}}"));
        assertThat(isBoundAlone(Yaml.pod("", "nodeSelector: {sentinel: 'yes'}, " + spec), Duration.ofSeconds(90)))
                .isTrue();
        cluster.delete("/api/v1/nodes/sentinel");
    }

    /** For pods that should all stay Pending, and so can share the empty cluster. */
    public List<JsonNode> boundAmong(List<JsonNode> pods) {
        pods.forEach(cluster::create);
        await().atMost(Duration.ofSeconds(60))
                .until(() -> cluster.get(PODS)
                        .path("items")
                        .valueStream()
                        .allMatch(pod -> !pod.at("/status/conditions").isEmpty()));
        List<JsonNode> bound = cluster.get(PODS)
                .path("items")
                .valueStream()
                .filter(pod -> pod.at("/spec").has("nodeName"))
                .toList();
        cluster.delete(PODS);
        return bound;
    }

    /** Whether it gets a node on an otherwise empty cluster. */
    public boolean isBoundAlone(JsonNode pod, Duration timeout) {
        String path = PODS + "/" + cluster.create(pod).at("/metadata/name").asString();
        try {
            await().pollInSameThread()
                    .pollDelay(Duration.ofMillis(3))
                    .pollInterval(Duration.ofMillis(5))
                    .atMost(timeout)
                    .until(() -> cluster.get(path).path("spec").has("nodeName"));
            return true;
        } catch (ConditionTimeoutException e) {
            System.out.println("not bound: " + path + ": " + cluster.get(path).at("/status/conditions"));
            return false;
        } finally {
            cluster.delete(path);
        }
    }

    /** The first word of the scheduler on a pod in an empty cluster. A no may come from a pod that it has not yet seen go, so only a yes proves anything. */
    public boolean isBoundAtOnce(JsonNode pod) {
        String path = PODS + "/" + cluster.create(pod).at("/metadata/name").asString();
        try {
            return await().pollInSameThread()
                    .pollDelay(Duration.ofMillis(3))
                    .pollInterval(Duration.ofMillis(5))
                    .atMost(Duration.ofSeconds(60))
                    .until(
                            () -> cluster.get(path),
                            seen -> !seen.at("/status/conditions").isEmpty())
                    .path("spec")
                    .has("nodeName");
        } finally {
            cluster.delete(path);
        }
    }
}
