package io.gpuusher.report.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.config.ConfigReader;
import io.gpuusher.support.Yaml;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RedactionTest {
    @Test
    void aLabelThatIsCalledEnvStays() {
        JsonNode labelled = Yaml.parse("""
                {metadata: {labels: {env: prod, command: north}},
                 spec: {nodeSelector: {env: prod}, topologySpreadConstraints: [{labelSelector: {matchLabels: {args: x}}}]}}""");

        assertThat(Redaction.withoutSecrets(labelled.deepCopy())).isEqualTo(labelled);
    }

    @Test
    void noEnvironmentOrCommandStaysInAnyForm() {
        JsonNode object = Yaml.parse("""
                {metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: s3cret}},
                 spec: {command: s3cret, env: s3cret, driver: {envVars: {name: s3cret}},
                        containers: [{name: main, args: [s3cret], env: [{name: s3cret}]}]}}""");

        Redaction.keepPlacement(
                object.path("spec"),
                ConfigReader.defaults().workloadKind("ray.io", "RayJob").orElseThrow());

        assertThat(Redaction.withoutSecrets(object).toString()).contains("main").doesNotContain("s3cret");
    }
}
