package io.gpuusher.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A node's taint. Used as a pattern, an empty value or effect stands for any. */
public record Taint(String key, String value, String effect) implements Comparable<Taint> {
    public static final String NO_SCHEDULE = "NoSchedule";
    public static final String NO_EXECUTE = "NoExecute";

    private static final Set<String> EFFECTS = Set.of(NO_SCHEDULE, NO_EXECUTE, "PreferNoSchedule");
    private static final Pattern FORM = Pattern.compile("([^=:]+)(?:=([^=:]*))?(?::([^=:]+))?");
    private static final Comparator<Taint> ORDER =
            Comparator.comparing(Taint::key).thenComparing(Taint::value).thenComparing(Taint::effect);

    /** Reads {@code key[=value][:Effect]}. */
    public static Optional<Taint> parse(String text) {
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches()) {
            return Optional.empty();
        }
        Taint taint =
                new Taint(form.group(1), Objects.toString(form.group(2), ""), Objects.toString(form.group(3), ""));
        boolean valid = Syntax.isLabelKey(taint.key)
                && Syntax.isLabelValue(taint.value)
                && (taint.effect.isEmpty() || EFFECTS.contains(taint.effect));
        return valid ? Optional.of(taint) : Optional.empty();
    }

    public boolean covers(Taint taint) {
        return key.equals(taint.key)
                && (value.isEmpty() || value.equals(taint.value))
                && (effect.isEmpty() || effect.equals(taint.effect));
    }

    public boolean isToleratedBy(Collection<Toleration> tolerations) {
        for (Toleration toleration : tolerations) {
            if (toleration.tolerates(this)) {
                return true;
            }
        }
        return false;
    }

    public boolean blocks() {
        return effect.equals(NO_SCHEDULE) || effect.equals(NO_EXECUTE);
    }

    @Override
    public int compareTo(Taint other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return key + (value.isEmpty() ? "" : "=" + value) + (effect.isEmpty() ? "" : ":" + effect);
    }
}
