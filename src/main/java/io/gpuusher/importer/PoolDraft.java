package io.gpuusher.importer;

import io.gpuusher.input.Field;
import io.gpuusher.input.Text;
import io.gpuusher.model.Syntax;
import io.gpuusher.model.Taint;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A pool while it is being read. Each value is checked as the configuration would check it, so that a fault names its place in the input. */
final class PoolDraft {
    private static final Map<String, String> EFFECTS = Map.of(
            "NO_SCHEDULE", Taint.NO_SCHEDULE, "NO_EXECUTE", Taint.NO_EXECUTE, "PREFER_NO_SCHEDULE", "PreferNoSchedule");

    final SortedMap<String, String> labels = new TreeMap<>(Map.of("kubernetes.io/os", "linux"));
    final SortedMap<String, Long> allocatable = new TreeMap<>();
    final Set<String> zones = new TreeSet<>();
    final Set<String> machineTypes = new LinkedHashSet<>();
    final Set<String> groups = new TreeSet<>();
    final Set<String> taints = new LinkedHashSet<>();
    OptionalLong maxNodes = OptionalLong.empty();
    private final String name;

    PoolDraft(String name) {
        this.name = name;
    }

    /** Named by its cloud, and so labelled. */
    static PoolDraft named(Field name, String poolLabel) {
        PoolDraft pool = new PoolDraft(name(name));
        pool.labels.put(poolLabel, pool.name);
        return pool;
    }

    String name() {
        return name;
    }

    static String name(Field field) {
        if (field.text().isEmpty() || !Syntax.isLabelValue(field.text())) {
            throw field.fault("expected a name of 1 to 63 letters, digits, '-', '_' or '.'");
        }
        return field.text();
    }

    static List<String> names(Field list) {
        return list.items().stream()
                .filter(Field::isPresent)
                .map(PoolDraft::name)
                .toList();
    }

    static OptionalLong count(Field field) {
        if (field.isPresent() && !field.text().matches("\\d{1,9}")) {
            throw field.fault("expected a whole number");
        }
        return field.isPresent() ? OptionalLong.of(field.number(0)) : OptionalLong.empty();
    }

    void machineType(Field type) {
        if (!type.text().isEmpty()) {
            machineTypes.add(name(type));
        }
    }

    /** Takes an operating system, an image or an AMI type. Each cloud starts those of Windows with its name. */
    void system(Field image) {
        if (image.text().toLowerCase(Locale.ROOT).startsWith("windows")) {
            labels.put("kubernetes.io/os", "windows");
        }
    }

    void labels(Field map) {
        for (Field label : map.members().stream().filter(Field::isPresent).toList()) {
            if (!Syntax.isLabelKey(label.key()) || !Syntax.isLabelValue(label.text())) {
                throw map.fault("holds a label that Kubernetes would refuse");
            }
            labels.put(label.key(), label.text());
        }
    }

    /** Objects with a key, a value and an effect in either spelling, or texts such as {@code key=value:NoSchedule}. */
    void taints(Field list) {
        for (Field taint : list.items().stream().filter(Field::isPresent).toList()) {
            if (taint.node().isObject()) {
                String effect = taint.get("effect").text();
                taint(
                        new Taint(
                                        taint.get("key").text(),
                                        taint.get("value").text(),
                                        EFFECTS.getOrDefault(effect, effect))
                                .toString(),
                        taint);
            } else {
                taint(taint.text(), taint);
            }
        }
    }

    void taint(String text, Field place) {
        taints.add(Taint.parse(text)
                .filter(taint -> !taint.effect().isEmpty())
                .orElseThrow(() -> place.fault("expected a taint with a key and an effect"))
                .toString());
    }

    /** The last part of each URL or name. */
    void groups(Stream<Field> names) {
        names.map(Field::text)
                .filter(text -> !text.isEmpty())
                .forEach(url -> groups.add(Text.line(url.substring(url.lastIndexOf('/') + 1), 255)));
    }

    ImportedPool build() {
        return new ImportedPool(
                name,
                List.copyOf(zones),
                List.copyOf(machineTypes),
                maxNodes.isPresent() ? maxNodes.getAsLong() : null,
                List.copyOf(groups),
                labels,
                List.copyOf(taints),
                allocatable);
    }
}
