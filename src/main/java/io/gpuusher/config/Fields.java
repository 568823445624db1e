package io.gpuusher.config;

import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import io.gpuusher.model.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Reads the parts of a configuration, and keeps each fault so that all can be reported at once. */
final class Fields {
    private final List<InputException> faults = new ArrayList<>();

    List<InputException> faults() {
        return faults;
    }

    static long count(Field field) {
        if (field.number(0) < 0) {
            throw field.notAllowed("a whole number, 0 or more");
        }
        return field.number(0);
    }

    static String labelKey(Field field) {
        return valid(field, Syntax::isLabelKey, "a label key, such as example.com/pool");
    }

    static String name(Field field) {
        return valid(
                field,
                text -> !text.isEmpty() && Syntax.isLabelValue(text),
                "1 to 63 letters, digits, '-', '_' or '.'");
    }

    static String label(Field entry) {
        if (!Syntax.isLabelKey(entry.key())) {
            throw entry.fault("is not a label key; use a form such as example.com/pool");
        }
        return valid(entry, Syntax::isLabelValue, "up to 63 letters, digits, '-', '_' or '.'");
    }

    static String valid(Field field, Predicate<String> test, String allowed) {
        if (!test.test(field.text())) {
            throw field.notAllowed(allowed);
        }
        return field.text();
    }

    <E extends Enum<E>> E choice(Field field, E fallback) {
        Map<String, E> choices = new LinkedHashMap<>();
        for (E choice : fallback.getDeclaringClass().getEnumConstants()) {
            choices.put(Text.label(choice), choice);
        }
        // Helm reads an unquoted off as false.
        if (field.node().asString("").equals("false") && choices.containsKey("off")) {
            return choices.getOrDefault("off", fallback);
        }
        return optional(
                        field,
                        given -> Optional.ofNullable(choices.get(given.text()))
                                .orElseThrow(() -> given.notAllowed("one of " + String.join(", ", choices.keySet()))))
                .orElse(fallback);
    }

    /** A mapping with only these keys. One of the wrong shape is reported and read as empty, so that reading goes on. */
    Field section(Field field, String... keys) {
        Optional<List<Field>> members = attempt(field::members);
        members.orElse(List.of()).stream()
                .filter(member -> !List.of(keys).contains(member.key()))
                .forEach(member -> faults.add(member.fault("unknown key; use " + String.join(", ", keys))));
        return members.isPresent() ? field : field.emptied();
    }

    <T> List<T> list(Field field, Function<Field, T> reader) {
        return attempt(field::items).orElse(List.of()).stream()
                .flatMap(item -> attempt(() -> reader.apply(item)).stream())
                .toList();
    }

    <T> Map<String, T> mapping(Field field, Function<Field, T> reader) {
        Map<String, T> values = new HashMap<>();
        attempt(field::members)
                .orElse(List.of())
                .forEach(member ->
                        attempt(() -> reader.apply(member)).ifPresent(value -> values.put(member.key(), value)));
        return Map.copyOf(values);
    }

    <T> Optional<T> optional(Field field, Function<Field, T> reader) {
        return field.isPresent() ? attempt(() -> reader.apply(field)) : Optional.empty();
    }

    <T> Optional<T> attempt(Supplier<T> read) {
        try {
            return Optional.of(read.get());
        } catch (InputException e) {
            faults.add(e);
            return Optional.empty();
        }
    }

    static String model(Field field) {
        return valid(
                field, text -> !text.isEmpty() && Syntax.isLabelValue(text), "a model, such as t4 or nvidia-h100-80gb");
    }
}
