package io.gpuusher.config;

import io.gpuusher.input.Field;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A number that an object's fields give. A condition is a number too, and holds unless it is 0 or absent.
 *
 * @param operator null for a number or a path
 * @param text the number; or a JSON Pointer, which starts at the pod set unless it starts with a slash
 */
public record Formula(@Nullable Operator operator, String text, List<Formula> operands) {
    /** Kubernetes counts pods in 32 bits. */
    private static final long LARGEST = Integer.MAX_VALUE;

    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,10}");

    /** Each with the fewest and the most operands that it takes. */
    public enum Operator {
        FIRST("first", 1, 16),
        MIN("min", 1, 16),
        MAX("max", 1, 16),
        PLUS("plus", 1, 16),
        TIMES("times", 1, 16),
        IF("if", 2, 3),
        HAS("has", 1, 1),
        IS("is", 2, 2),
        AT_LEAST("atLeast", 2, 2),
        NOT("not", 1, 1),
        ALL("all", 1, 16),
        ANY("any", 1, 16);

        private final String word;
        private final int fewest;
        private final int most;

        Operator(String word, int fewest, int most) {
            this.word = word;
            this.fewest = fewest;
            this.most = most;
        }
    }

    static Formula of(long number) {
        return new Formula(null, Long.toString(number), List.of());
    }

    static Formula read(Field field) {
        if (!field.node().isObject()) {
            return new Formula(null, field.text(), List.of());
        }
        List<Field> members = field.members();
        Operator operator = Stream.of(Operator.values())
                .filter(each ->
                        members.size() == 1 && each.word.equals(members.get(0).key()))
                .findFirst()
                .orElseThrow(() -> field.fault("needs exactly one of "
                        + Stream.of(Operator.values()).map(each -> each.word).collect(Collectors.joining(", "))));
        Field given = members.get(0);
        List<Formula> operands = given.node().isArray() ? given.map(Formula::read) : List.of(read(given));
        if (operands.size() < operator.fewest || operands.size() > operator.most) {
            throw given.fault(
                    "takes " + operator.fewest + (operator.most > operator.fewest ? " to " + operator.most : "")
                            + " values, not " + operands.size());
        }
        return new Formula(operator, "", operands);
    }

    public boolean holds(JsonNode object, JsonNode here) {
        return value(object, here).orElse(0) != 0;
    }

    /** Absent where a field is, or holds a placeholder. Arithmetic passes over what is absent. */
    public OptionalLong value(JsonNode object, JsonNode here) {
        if (operator == null) {
            return number(
                    NUMBER.matcher(text).matches() || text.equals("true")
                            ? text
                            : node(object, here).asString(""));
        }
        LongStream present = operands.stream().flatMapToLong(operand -> operand.value(object, here).stream());
        Formula first = operands.get(0);
        Predicate<Formula> holds = operand -> operand.holds(object, here);
        return switch (operator) {
            case FIRST -> present.findFirst();
            case MIN -> present.min();
            case MAX -> present.max();
            case PLUS -> present.reduce((a, b) -> bounded(a + b));
            case TIMES -> present.reduce((a, b) -> bounded(a * b));
            case IF ->
                operands.stream()
                        .skip(holds.test(first) ? 1 : 2)
                        .limit(1)
                        .flatMapToLong(branch -> branch.value(object, here).stream())
                        .findFirst();
            case HAS -> truth(Field.root(first.node(object, here)).isPresent());
            case IS -> truth(first.node(object, here).asString("").equals(operands.get(1).text));
            case AT_LEAST -> {
                long[] pair = present.toArray();
                yield truth(pair.length == 2 && pair[0] >= pair[1]);
            }
            case NOT -> truth(!holds.test(first));
            case ALL -> truth(operands.stream().allMatch(holds));
            case ANY -> truth(operands.stream().anyMatch(holds));
        };
    }

    private JsonNode node(JsonNode object, JsonNode here) {
        return text.startsWith("/") ? object.at(text) : here.at("/" + text);
    }

    private static OptionalLong number(String text) {
        if (NUMBER.matcher(text).matches()) {
            return OptionalLong.of(bounded(Long.parseLong(text)));
        }
        return text.equals("true") ? truth(true) : OptionalLong.empty();
    }

    private static OptionalLong truth(boolean holds) {
        return OptionalLong.of(holds ? 1 : 0);
    }

    private static long bounded(long number) {
        return Math.max(-LARGEST, Math.min(LARGEST, number));
    }

    /** The paths from the object that it may read, for a pod set at this place. */
    Stream<List<String>> paths(List<String> here) {
        if (operator != null) {
            return operands.stream()
                    .limit(operator == Operator.IS ? 1 : operands.size())
                    .flatMap(operand -> operand.paths(here));
        }
        Stream<String> steps = Stream.of(text.split("/"))
                .filter(step -> !step.isEmpty())
                .map(step -> step.replace("~1", "/").replace("~0", "~"));
        return NUMBER.matcher(text).matches()
                ? Stream.empty()
                : Stream.of(
                        text.startsWith("/")
                                ? steps.toList()
                                : Stream.concat(here.stream(), steps).toList());
    }
}
