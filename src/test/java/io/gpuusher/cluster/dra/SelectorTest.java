package io.gpuusher.cluster.dra;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.input.Field;
import io.gpuusher.model.Answer;
import io.gpuusher.support.Yaml;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectorTest {
    private static Device card(int serial, String model) {
        return Device.read(Field.root(Yaml.parse("""
    {attributes: {uuid: {string: GPU-%d}, productName: {string: %s}, index: {int: 3}, healthy: {bool: true},
       cudaComputeCapability: {version: 8.0.0}, resource.kubernetes.io/pcieRoot: {string: pci0}},
     capacity: {memory: {value: 40Gi}}}""".formatted(serial, model))), "gpu.nvidia.com", false);
    }

    private static Selector compile(String expression) {
        return Selector.compile(expression
                .replace("ATTR", "device.attributes['gpu.nvidia.com']")
                .replace("MEMORY", "device.capacity['gpu.nvidia.com'].memory"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '"', textBlock = """
    YES   # device.driver == 'gpu.nvidia.com' && ATTR.healthy && ATTR.index > 2.5
    YES   # ATTR.productName.lowerAscii().matches('^a1[0-9]+$')
    NO    # ATTR.productName in ['T4', 'L4']
    YES   # device.attributes['resource.kubernetes.io'].pcieRoot == 'pci0'
    YES   # cel.bind(a, ATTR, a.index == 3 && a.productName == 'A100')
    YES   # MEMORY == quantity('40960Mi') && MEMORY.isGreaterThan(quantity('40G'))
    NO    # MEMORY.sub(1).compareTo(quantity('40Gi')) >= 0
    YES   # MEMORY.add(quantity('1Gi')).asInteger() == 41 * 1024 * 1024 * 1024 && !isQuantity('big')
    YES   # ATTR.cudaComputeCapability == semver('v8', true) && ATTR.cudaComputeCapability.major() == 8
    NO    # ATTR.cudaComputeCapability.isLessThan(semver('8.0.0-rc.1'))
    YES   # semver('1.0.0-2').isLessThan(semver('1.0.0-10')) && !isSemver('1.0')
    NO    # has(ATTR.profile)
    NO    # has(device.attributes['other.example.com'].model)
    NO    # 'other.example.com' in device.attributes
    YES   # ATTR.?profile.orValue('none') == 'none'
    YES   # ATTR.exists(name, name == 'uuid')
    MAYBE # ATTR.profile == '1g.5gb'
    MAYBE # device.driver.fromTheFuture()
    MAYBE # device.driver
    MAYBE # ((
    """)
    void answersAsKubernetesDoesOrElseMaybe(Answer expected, String expression) {
        assertThat(compile(expression).test(card(1, "A100")).answer()).isEqualTo(expected);
    }

    @Test
    void whatCouldTakeTimeOrMemoryIsNeverRun() {
        String loops = "[1,2,3,4,5,6,7,8,9].all(a, ".repeat(8) + "true" + ")".repeat(8);
        String doubling =
                "cel.bind(s, device.driver, " + "cel.bind(s, s + s, ".repeat(20) + "s.size() > 0" + ")".repeat(21);
        assertThat(List.of(loops, doubling, "device.driver.matches('((a{1000}){1000}){1000}')"))
                .allSatisfy(expression -> assertThat(compile(expression).test(card(1, "A100")))
                        .isEqualTo(Selector.Evaluated.maybe("is too costly to evaluate here")));
    }

    @Test
    void itRunsOnceForEachValueOfWhatItReads() {
        Selector selector = compile("ATTR.productName == 'A100'");
        selector.test(card(0, "A100"));
        long once = selector.spent();
        IntStream.range(1, 1000).forEach(serial -> selector.test(card(serial, serial % 2 == 0 ? "A100" : "T4")));
        assertThat(selector.spent()).isPositive().isEqualTo(2 * once);
    }
}
