package io.gpuusher.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyReaderTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
policy: {reservation: []} | policy.reservation: unknown key
policy: {reservations: [{}]} | policy.reservations[0]: reserves nothing
policy: {reservations: [{pools: [a], namespaces: []}]} | policy.reservations[0]: is for no one
policy: {reservations: [{pools: [a], namespaces: [b], maxPerPod: 1}]} | policy.reservations[0].maxPerPod: unknown key
policy: {limits: [{namespaces: [a]}]} | policy.limits[0]: limits nothing
policy: {limits: [{namespaces: ["lab-.+"], maxPerPod: 1}]} | policy.limits[0].namespaces[0]: "lab-.+" is not allowed
policy: {limits: [{namespaces: [a], maxPerPod: -1}]} | policy.limits[0].maxPerPod
policy: {limits: [{namespaces: [a], models: ["!t4"]}]} | policy.limits[0].models[0]
policy: {guards: {tolerations: audit}} | policy.guards.tolerations: "audit" is not allowed; use one of off, warn, enforce
prefer: largest | prefer: "largest" is not allowed
runtimeClasses: {cpu: nvidia} | runtimeClasses.cpu: is not an accelerator
""")
    void aMistakeIsRefusedWithItsPlace(String text, String fault) {
        assertThatThrownBy(() -> ConfigReader.parse(text, "config.yaml"))
                .hasMessageContaining("config.yaml")
                .hasMessageContaining(fault);
    }

    @Test
    void aLaxerGlobalModeMustSayWhatBecomesOfThePolicy() {
        String rules = "limits: [{namespaces: [a], maxPerPod: 1}]";
        assertThatThrownBy(() -> ConfigReader.parse("{mode: warn, policy: {" + rules + "}}", "c"))
                .hasMessageContaining("policy.mode: is required while mode is warn");
        assertThat(ConfigReader.parse("{mode: warn, policy: {mode: enforce, " + rules + "}}", "c")
                        .policy()
                        .mode())
                .isEqualTo(Mode.ENFORCE);
    }

    @Test
    void helmsFalseIsOff() {
        assertThat(ConfigReader.parse("{mode: warn, policy: {guards: {tolerations: false}}}", "c")
                        .policy()
                        .guards()
                        .tolerations())
                .isEqualTo(Policy.Guard.OFF);
    }
}
