package io.gpuusher.config;

import io.gpuusher.catalog.CatalogOverrides;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Limits;
import io.gpuusher.input.Text;
import io.gpuusher.input.TextFile;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Syntax;
import io.gpuusher.model.Taint;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Validates a configuration, and reports every fault at once with its place, its value and what is allowed. */
public final class ConfigReader {
    private static final int FAULTS_SHOWN = 50;

    private final List<InputException> faults = new ArrayList<>();

    private ConfigReader() {}

    public static Config defaults() {
        return parse("", "defaults");
    }

    public static Config read(Path file) {
        return parse(text(file), file.toString());
    }

    static String text(Path file) {
        try {
            return TextFile.read(file, Limits.CONFIG_BYTES);
        } catch (InputException e) {
            throw e.in(file.toString());
        }
    }

    public static Config parse(String text, String source) {
        ConfigReader reader = new ConfigReader();
        Optional<Config> config = reader.attempt(() -> reader.config(Documents.single(text)));
        if (config.isPresent() && reader.faults.isEmpty()) {
            return config.get();
        }
        List<String> lines = new ArrayList<>(reader.faults.stream()
                .map(fault -> fault.in(source).reason())
                .distinct()
                .limit(FAULTS_SHOWN)
                .toList());
        if (reader.faults.size() > FAULTS_SHOWN) {
            lines.add(source + ": and " + (reader.faults.size() - FAULTS_SHOWN) + " more faults");
        }
        throw new InputException(String.join("\n", lines));
    }

    private Config config(Field document) {
        Field root = section(
                document,
                "mode",
                "workloads",
                "inventory",
                "rememberPools",
                "poolLabels",
                "modelLabels",
                "addSelectors",
                "selectorLabels",
                "taints",
                "resources",
                "pools",
                "offerings",
                "autoscalerNamespaces");
        Field taints = section(root.get("taints"), "tolerate", "transient");
        Field resources = section(root.get("resources"), "accelerators", "ignore", "rename");
        Set<String> poolNames = new HashSet<>();
        return new Config(
                choice(root.get("mode"), Mode.ENFORCE),
                workloads(root.get("workloads")),
                choice(root.get("inventory"), Config.Completeness.AUTO),
                optional(
                                root.get("rememberPools"),
                                field -> Durations.parse(field.text())
                                        .orElseThrow(() -> field.notAllowed(Durations.ALLOWED)))
                        .orElse(Duration.ofDays(30)),
                optional(root.get("addSelectors"), Field::flag).orElse(true),
                new CatalogOverrides(
                        list(root.get("poolLabels"), ConfigReader::labelKey),
                        list(root.get("modelLabels"), ConfigReader::labelKey),
                        list(root.get("selectorLabels"), ConfigReader::labelKey),
                        list(taints.get("tolerate"), ConfigReader::taintPattern),
                        list(taints.get("transient"), ConfigReader::taintPattern),
                        list(resources.get("accelerators"), ConfigReader::namePattern),
                        list(resources.get("ignore"), ConfigReader::namePattern)),
                renames(resources.get("rename")),
                list(root.get("pools"), pool -> pool(pool, poolNames)),
                mapping(root.get("offerings"), this::offering),
                root.get("autoscalerNamespaces").isPresent()
                        ? list(root.get("autoscalerNamespaces"), ConfigReader::name)
                        : List.of("kube-system", "cluster-autoscaler"));
    }

    /** Helm reads an unquoted {@code off} as false. */
    private Config.Workloads workloads(Field field) {
        return field.node().asString("").equals("false")
                ? Config.Workloads.OFF
                : choice(field, Config.Workloads.ENFORCE);
    }

    private Map<String, String> renames(Field field) {
        return mapping(field, entry -> {
            if (Syntax.isStandardResource(entry.key()) || !Syntax.isExtendedResource(entry.text())) {
                throw entry.notAllowed("an extended resource name, such as nvidia.com/gpu, in place of another");
            }
            if (field.get(entry.text()).isPresent()) {
                throw entry.notAllowed("a name that is not itself renamed");
            }
            return entry.text();
        });
    }

    private Config.Pool pool(Field item, Set<String> names) {
        Field pool =
                section(item, "name", "zones", "labels", "taints", "allocatable", "machineTypes", "maxNodes", "groups");
        Field name = pool.get("name");
        Optional<String> validName = attempt(() -> {
            if (!name.isPresent()) {
                throw name.fault("is required");
            }
            if (!names.add(name.text())) {
                throw name.notAllowed("a name that no other pool has");
            }
            return name(name);
        });
        return new Config.Pool(
                validName.orElse(""),
                list(pool.get("zones"), ConfigReader::name).stream().distinct().toList(),
                mapping(pool.get("labels"), ConfigReader::label),
                list(pool.get("taints"), ConfigReader::taint),
                optional(pool.get("allocatable"), field -> mapping(field, ConfigReader::amount)),
                list(pool.get("machineTypes"), ConfigReader::name).stream()
                        .distinct()
                        .toList(),
                optional(pool.get("maxNodes"), ConfigReader::count)
                        .map(OptionalLong::of)
                        .orElseGet(OptionalLong::empty),
                list(
                        pool.get("groups"),
                        group -> valid(group, text -> !text.isBlank(), "a name from the cluster-autoscaler's status")));
    }

    private List<String> offering(Field entry) {
        if (!Syntax.isLabelValue(entry.key())) {
            throw entry.fault("is not an accelerator type or a machine type, such as nvidia-l4 or p5.48xlarge");
        }
        if (!entry.isPresent()) {
            throw entry.fault("needs a list of zones; write [] if it is sold nowhere");
        }
        return list(entry, ConfigReader::name);
    }

    private static long count(Field field) {
        if (field.number(0) < 0) {
            throw field.notAllowed("a whole number, 0 or more");
        }
        return field.number(0);
    }

    private static String labelKey(Field field) {
        return valid(field, Syntax::isLabelKey, "a label key, such as example.com/pool");
    }

    private static String name(Field field) {
        return valid(
                field,
                text -> !text.isEmpty() && Syntax.isLabelValue(text),
                "1 to 63 letters, digits, '-', '_' or '.'");
    }

    private static String label(Field entry) {
        if (!Syntax.isLabelKey(entry.key())) {
            throw entry.fault("is not a label key; use a form such as example.com/pool");
        }
        return valid(entry, Syntax::isLabelValue, "up to 63 letters, digits, '-', '_' or '.'");
    }

    private static String namePattern(Field field) {
        return valid(
                field,
                text -> Syntax.isLabelKey(text)
                        || (text.length() > 1
                                && text.endsWith("*")
                                && Syntax.isLabelKey(text.substring(0, text.length() - 1) + "x")),
                "a resource name, or a prefix followed by *");
    }

    private static Taint taintPattern(Field field) {
        return Taint.parse(field.text())
                .orElseThrow(
                        () -> field.notAllowed(
                                "key, key=value or key=value:Effect, where Effect is NoSchedule, PreferNoSchedule or NoExecute"));
    }

    private static Taint taint(Field field) {
        return Taint.parse(field.text())
                .filter(taint -> !taint.effect().isEmpty())
                .orElseThrow(() -> field.notAllowed(
                        "key:Effect or key=value:Effect, where Effect is NoSchedule, PreferNoSchedule or NoExecute"));
    }

    private static long amount(Field entry) {
        if (!Syntax.isResourceName(entry.key()) && !entry.key().equals("pods")) {
            throw entry.fault("is not a resource name; use cpu, memory or a name such as nvidia.com/gpu");
        }
        long amount = Quantity.parse(entry.text()).orElse(-1);
        boolean whole = Syntax.isExtendedResource(entry.key());
        if (amount < 0 || (whole && amount % Quantity.ONE != 0)) {
            throw entry.notAllowed(whole ? "a whole number, 0 or more" : "a quantity of 0 or more, such as 8 or 64Gi");
        }
        return amount;
    }

    private static String valid(Field field, Predicate<String> test, String allowed) {
        if (!test.test(field.text())) {
            throw field.notAllowed(allowed);
        }
        return field.text();
    }

    private <E extends Enum<E>> E choice(Field field, E fallback) {
        Map<String, E> choices = new LinkedHashMap<>();
        for (E choice : fallback.getDeclaringClass().getEnumConstants()) {
            choices.put(Text.label(choice), choice);
        }
        return optional(
                        field,
                        given -> Optional.ofNullable(choices.get(given.text()))
                                .orElseThrow(() -> given.notAllowed("one of " + String.join(", ", choices.keySet()))))
                .orElse(fallback);
    }

    /** A mapping with only these keys. One of the wrong shape is reported and read as empty, so that reading goes on. */
    private Field section(Field field, String... keys) {
        Optional<List<Field>> members = attempt(field::members);
        members.orElse(List.of()).stream()
                .filter(member -> !List.of(keys).contains(member.key()))
                .forEach(member -> faults.add(member.fault("unknown key; use " + String.join(", ", keys))));
        return members.isPresent() ? field : field.emptied();
    }

    private <T> List<T> list(Field field, Function<Field, T> reader) {
        return attempt(field::items).orElse(List.of()).stream()
                .flatMap(item -> attempt(() -> reader.apply(item)).stream())
                .toList();
    }

    private <T> Map<String, T> mapping(Field field, Function<Field, T> reader) {
        Map<String, T> values = new HashMap<>();
        attempt(field::members)
                .orElse(List.of())
                .forEach(member ->
                        attempt(() -> reader.apply(member)).ifPresent(value -> values.put(member.key(), value)));
        return Map.copyOf(values);
    }

    private <T> Optional<T> optional(Field field, Function<Field, T> reader) {
        return field.isPresent() ? attempt(() -> reader.apply(field)) : Optional.empty();
    }

    private <T> Optional<T> attempt(Supplier<T> read) {
        try {
            return Optional.of(read.get());
        } catch (InputException e) {
            faults.add(e);
            return Optional.empty();
        }
    }
}
