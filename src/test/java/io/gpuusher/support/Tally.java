package io.gpuusher.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Our verdicts against the truth. */
public final class Tally {
    private final Map<String, List<String>> trials = new HashMap<>();

    public void add(boolean possible, String verdict, String about) {
        of(possible, verdict).add(about);
    }

    private List<String> of(boolean possible, String verdict) {
        return trials.computeIfAbsent(possible + verdict, unused -> new ArrayList<>());
    }

    /** No wrong denial, no silent admission, and a firm answer for 95% of each kind. */
    public void requireFirmAndRight(String name, int atLeast) {
        int impossible = of(false, "deny").size()
                + of(false, "warn").size()
                + of(false, "allow").size();
        int possible = of(true, "deny").size()
                + of(true, "warn").size()
                + of(true, "allow").size();
        System.out.printf(
                "note: %s: %d of %d impossible pods denied, %d of %d possible ones admitted with no warning%n",
                name, of(false, "deny").size(), impossible, of(true, "allow").size(), possible);
        assertThat(of(true, "deny").stream().limit(3)).as("wrong denials").isEmpty();
        assertThat(of(false, "allow").stream().limit(3)).as("silent admissions").isEmpty();
        assertThat(List.of(impossible, possible)).allMatch(count -> count >= atLeast);
        assertThat(of(false, "warn").size())
                .as("only warned: %s", of(false, "warn").stream().limit(3).toList())
                .isLessThanOrEqualTo(impossible / 20);
        assertThat(of(true, "warn").size())
                .as("warned for nothing: %s", of(true, "warn").stream().limit(3).toList())
                .isLessThanOrEqualTo(possible / 20);
    }
}
