package io.gpuusher.model;

import java.util.List;

/** A pod's toleration, matched as the scheduler matches it. */
public record Toleration(String key, String operator, String value, String effect) {
    public static final String EXISTS = "Exists";
    public static final String EQUAL = "Equal";

    public static final Toleration EVERYTHING = new Toleration("", EXISTS, "", "");

    public static Toleration byKey(Taint taint) {
        return new Toleration(taint.key(), EXISTS, "", taint.effect());
    }

    public static Toleration byValue(Taint taint) {
        return new Toleration(taint.key(), EQUAL, taint.value(), taint.effect());
    }

    public boolean tolerates(Taint taint) {
        if ((!key.isEmpty() && !key.equals(taint.key())) || (!effect.isEmpty() && !effect.equals(taint.effect()))) {
            return false;
        }
        return switch (operator) {
            case EQUAL -> value.equals(taint.value());
            case EXISTS -> true;
            default -> new Requirement(key, operator, List.of(value)).accepts(taint.value());
        };
    }

    @Override
    public String toString() {
        return new Taint(key, value, effect).toString();
    }
}
