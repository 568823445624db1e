package io.gpuusher.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.support.Costly;
import io.gpuusher.support.Forked;
import io.gpuusher.support.Yaml;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/** A process with the chart's memory limit, which exits if it runs out. */
@ExtendWith(VertxExtension.class)
class LargeClusterTest {
    @Test
    void noLegalPodKillsAReplicaAtFifteenThousandNodes(Vertx vertx, @TempDir Path folder) throws IOException {
        Path cluster = Files.createDirectory(folder.resolve("cluster"));
        String node = Yaml.gpuNode("node-NUMBER", "pool-POOL", "z1").toString();
        for (int pool = 0; pool < 150; pool++) {
            String member = node.replace("POOL", Integer.toString(pool));
            Files.write(
                    cluster.resolve(pool + ".json"),
                    IntStream.range(100 * pool, 100 * pool + 100)
                            .mapToObj(at -> member.replace("NUMBER", Integer.toString(at)))
                            .toList());
        }
        try (Forked webhook = new Forked(vertx, folder, "--cluster", cluster.toString())) {
            assertThat(webhook.admit(
                                    Yaml.pod("nvidia.com/gpu: 1", "nodeSelector: {kubernetes.io/hostname: node-14999}"))
                            .verdict())
                    .isEqualTo("allow");
            assertThat(webhook.admit(Yaml.pod("nvidia.com/gpu: 3", "nodeName: node-7"))
                            .denial())
                    .contains("[TOO_LARGE]");
            assertThat(webhook.admit(Costly.shapes().get(0).apply(45_000)).warnings())
                    .singleElement()
                    .asString()
                    .contains("the limit on this cluster");
            for (IntFunction<ObjectNode> shape : Costly.shapes()) {
                assertThat(webhook.admit(Costly.withinBudget(shape, pod -> Costly.isJudged(webhook.admit(pod)))))
                        .matches(Costly::isJudged);
                assertThat(Costly.isJudged(webhook.admit(shape.apply(600)))).isFalse();
            }
            assertThat(webhook.get("/healthz").status()).isEqualTo(200);
        }
    }
}
