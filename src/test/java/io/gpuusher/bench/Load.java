package io.gpuusher.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** One request body, sent over and over by h2load: TLS and HTTP/1.1, as the API server calls. */
record Load(String url, Path body) {
    private static final Pattern RATE = Pattern.compile("finished in .*?, ([\\d.]+) req/s");
    private static final int ROUNDS = 9;

    double rate(int seconds) throws IOException, InterruptedException {
        return Double.parseDouble(RATE.matcher(run("-c", "16", "-D", Integer.toString(seconds)))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    Load warmedUp(int seconds) throws IOException, InterruptedException {
        rate(seconds);
        return this;
    }

    /** For a new process: until ten more seconds bring under 5%, since a slow core takes longer to compile. */
    Load warmedUp() throws IOException, InterruptedException {
        double last = warmedUp(25).rate(10);
        for (int round = 0; round < 5; round++) {
            double now = rate(10);
            if (now < 1.05 * last) {
                break;
            }
            last = now;
        }
        return this;
    }

    /** Each one's median rate. They take turns, so that a slow spell of the machine falls on all alike. */
    static double[] perSecond(Load... loads) throws IOException, InterruptedException {
        double[][] rates = new double[loads.length][ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            for (int at = 0; at < loads.length; at++) {
                rates[at][round] = loads[at].rate(2);
            }
        }
        return Arrays.stream(rates)
                .mapToDouble(each -> Benchmark.percentile(each, 50))
                .toArray();
    }

    /** Each request's time in milliseconds, at 1,000 a second. */
    double[] paced(int seconds) throws IOException, InterruptedException {
        Path log = body.resolveSibling("times");
        Files.deleteIfExists(log);
        run("-c", "10", "--rps", "100", "-D", Integer.toString(seconds), "--log-file", log.toString());
        return Files.readAllLines(log).stream()
                .mapToDouble(line -> Long.parseLong(line.substring(line.lastIndexOf('\t') + 1)) / 1e3)
                .toArray();
    }

    private String run(String... flags) throws IOException, InterruptedException {
        // It outranks the control plane on their shared core, so that their work is not timed as the server's.
        List<String> command = new ArrayList<>(List.of(
                "chrt",
                "--fifo",
                "1",
                "h2load",
                "--h1",
                "-H",
                "Content-Type: application/json",
                "-d",
                body.toString(),
                url));
        command.addAll(List.of(flags));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).isZero();
        assertThat(output).contains(" 0 failed, 0 errored", " 0 4xx, 0 5xx").doesNotContain("status codes: 0 2xx");
        return output;
    }
}
