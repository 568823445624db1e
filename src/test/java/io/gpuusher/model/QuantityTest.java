package io.gpuusher.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantityTest {
    @ParameterizedTest
    @CsvSource({
        "1,1000",
        "2000m,2000",
        "0.5,500",
        "+1,1000",
        "1.,1000",
        ".1,100",
        "1Ki,1024000",
        "007Mi,7340032000",
        "999999Gi,1073740750258176000",
        "9999999Gi,9223372036854775807",
        "1k,1000000",
        "1e3,1000000",
        "1E-3,1",
        "1n,1",
        "0,0",
        "-2,-2000",
        "1.5Gi,1610612736000",
        "0e999999999,0",
        "1e-999999999,1",
        "1e999999999,9223372036854775807",
        "8Ei,9223372036854775807",
        "1E,9223372036854775807"
    })
    void readsThousandths(String text, long expected) {
        assertThat(Quantity.parse(text)).hasValue(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "", "one", "1 Gi", "1gi", "1K", "1e", "1e1.5", "--1", "0x10", "1,5", "Mi", ".", "1.2.3", "1-", "1mi",
                "1Kii", "\u0661"
            })
    void refusesTheRest(String text) {
        assertThat(Quantity.parse(text)).isEmpty();
    }

    @Test
    void whatItPrintsReadsBack() {
        new Random(1)
                .longs(1000, 0, 1L << 40)
                .flatMap(number -> LongStream.of(number, number / 1024 * 1024 * 1000))
                .forEach(amount -> assertThat(Quantity.parse(Quantity.format("memory", amount)))
                        .hasValue(amount));
    }
}
