package io.gpuusher.cluster.dra;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A semantic version, as Kubernetes' CEL library compares them. Build metadata plays no part. */
record Semver(long major, long minor, long patch, List<String> prerelease) implements Comparable<Semver> {
    private static final String NUMBER = "(0|[1-9]\\d{0,17})";
    private static final Pattern FORM =
            Pattern.compile(NUMBER + "\\." + NUMBER + "\\." + NUMBER + "(?:-([-.0-9A-Za-z]+))?(?:\\+[-.0-9A-Za-z]+)?");
    private static final Pattern LOOSE = Pattern.compile("v?0*(\\d+)(?:\\.0*(\\d+))?(?:\\.0*(\\d+.*))?");

    /** With {@code normalise}, it forgives a "v", leading zeros, and a missing minor or patch number. */
    static Optional<Semver> parse(String text, boolean normalise) {
        Matcher loose = LOOSE.matcher(text);
        Matcher form = FORM.matcher(
                normalise && text.length() < 256 && loose.matches()
                        ? loose.group(1) + "." + Objects.toString(loose.group(2), "0") + "."
                                + Objects.toString(loose.group(3), "0")
                        : text);
        return !form.matches()
                ? Optional.empty()
                : Optional.of(new Semver(
                        Long.parseLong(form.group(1)),
                        Long.parseLong(form.group(2)),
                        Long.parseLong(form.group(3)),
                        form.group(4) == null
                                ? List.of()
                                : List.of(form.group(4).split("\\.", -1))));
    }

    @Override
    public int compareTo(Semver other) {
        return Comparator.comparingLong(Semver::major)
                .thenComparingLong(Semver::minor)
                .thenComparingLong(Semver::patch)
                .thenComparing(version -> version.prerelease.isEmpty())
                .thenComparing(
                        version -> version.prerelease.toArray(String[]::new),
                        (a, b) -> Arrays.compare(
                                a,
                                b,
                                Comparator.comparingInt((String part) ->
                                                part.matches("\\d+") ? part.length() : Integer.MAX_VALUE)
                                        .thenComparing(part -> part)))
                .compare(this, other);
    }
}
