package io.gpuusher.model;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** One condition on a node's label, or on its name, with the scheduler's meaning. */
public record Requirement(String key, String operator, List<String> values) {
    /** The key of a condition on the node's name. The colon keeps it apart from every label. */
    public static final String NODE_NAME = "field:metadata.name";

    public static final String IN = "In";
    public static final String NOT_IN = "NotIn";
    public static final String EXISTS = "Exists";
    public static final String DOES_NOT_EXIST = "DoesNotExist";

    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d+");
    private static final Set<String> OPERATORS = Set.of(IN, NOT_IN, EXISTS, DOES_NOT_EXIST, "Gt", "Lt", "Gte", "Lte");

    public static Requirement in(String key, String value) {
        return new Requirement(key, IN, List.of(value));
    }

    public static Requirement in(String key, Collection<String> values) {
        return new Requirement(key, IN, List.copyOf(values));
    }

    public Requirement withKey(String other) {
        return new Requirement(other, operator, values);
    }

    public boolean isIn() {
        return operator.equals(IN);
    }

    /** False for an operator from a later Kubernetes, about which nothing can be said. */
    public boolean isUnderstood() {
        return OPERATORS.contains(operator);
    }

    public boolean isComparison() {
        return operator.startsWith("G") || operator.startsWith("L");
    }

    public boolean acceptsAbsence() {
        return operator.equals(NOT_IN) || operator.equals(DOES_NOT_EXIST);
    }

    public boolean accepts(String value) {
        return switch (operator) {
            case IN -> values.contains(value);
            case NOT_IN -> !values.contains(value);
            case DOES_NOT_EXIST -> false;
            case "Gt", "Lt", "Gte", "Lte" -> values.size() == 1 && compares(value);
            default -> true;
        };
    }

    /** Whether every node that meets this also meets {@code other}, as far as lists of values show. */
    public boolean implies(Requirement other) {
        return key.equals(other.key)
                && (isIn()
                        ? other.isUnderstood() && values.stream().allMatch(other::accepts)
                        : other.operator.equals(NOT_IN)
                                ? operator.equals(DOES_NOT_EXIST)
                                        || (operator.equals(NOT_IN) && values.containsAll(other.values))
                                : equals(other));
    }

    public boolean impliesAny(List<Requirement> options) {
        for (Requirement option : options) {
            if (implies(option)) {
                return true;
            }
        }
        return false;
    }

    private boolean compares(String value) {
        // Most values are no numbers, and an exception for each of a cluster's host names would take seconds.
        if (!INTEGER.matcher(value).matches() || !INTEGER.matcher(values.get(0)).matches()) {
            return false;
        }
        try {
            int order = Long.compare(Long.parseLong(value), Long.parseLong(values.get(0)));
            return order == 0 ? operator.endsWith("e") : (order > 0) == operator.startsWith("G");
        } catch (NumberFormatException tooLarge) {
            return false;
        }
    }

    /** The key as a manifest spells it. */
    public static String spelling(String key) {
        return key.equals(NODE_NAME) ? "metadata.name" : key;
    }

    /** The values of the first {@code In} among these, if there is one. */
    public static Optional<List<String>> listedBy(List<Requirement> requirements) {
        return requirements.stream()
                .filter(Requirement::isIn)
                .map(Requirement::values)
                .findFirst();
    }

    /** The values that meet all of these. */
    public static List<String> accepted(Collection<String> values, List<Requirement> requirements) {
        return values.stream()
                .filter(value -> requirements.stream().allMatch(each -> each.accepts(value)))
                .toList();
    }

    public static Requirement notIn(String key, Collection<String> values) {
        return new Requirement(key, NOT_IN, List.copyOf(values));
    }

    public boolean isMetBy(Map<String, String> labels) {
        String value = labels.get(key);
        return value == null ? acceptsAbsence() : accepts(value);
    }
}
