package io.gpuusher.cli.option;

import io.gpuusher.config.Durations;
import io.gpuusher.input.Text;
import java.time.Duration;
import picocli.CommandLine;

/** Reads a flag such as {@code 30d} or {@code 90s}. */
public final class DurationOption implements CommandLine.ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
        return Durations.parse(text)
                .orElseThrow(() -> new CommandLine.TypeConversionException(
                        Text.quoted(text) + " is not allowed; use " + Durations.ALLOWED));
    }
}
