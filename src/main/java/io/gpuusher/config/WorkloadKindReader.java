package io.gpuusher.config;

import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.Text;
import io.gpuusher.input.TextFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Validates rows of workloads.yaml, and of the configuration's {@code workloadKinds}. */
record WorkloadKindReader(Fields fields) {
    private static final List<WorkloadKind> BUILT_IN = builtIn();

    private static List<WorkloadKind> builtIn() {
        Fields fields = new Fields();
        List<WorkloadKind> kinds = fields.list(
                Documents.single(TextFile.resource("workloads.yaml")), new WorkloadKindReader(fields)::kind);
        if (!fields.faults().isEmpty()) {
            throw fields.faults().get(0).in("workloads.yaml");
        }
        return kinds;
    }

    /** The built-in kinds, and then the administrator's, which replace those of the same group and kind. */
    List<WorkloadKind> read(Field rows) {
        Map<List<String>, WorkloadKind> kinds = new LinkedHashMap<>();
        Stream.concat(BUILT_IN.stream(), fields.list(rows, this::kind).stream())
                .forEach(kind -> kinds.put(List.of(kind.group(), kind.kind()), kind));
        return List.copyOf(kinds.values());
    }

    private WorkloadKind kind(Field item) {
        Field row = fields.section(
                item,
                "group",
                "kind",
                "plural",
                "aliases",
                "podSets",
                "least",
                "enforced",
                "elsewhere",
                "queue",
                "rollsOut");
        Stream.of("group", "kind", "podSets")
                .map(row::get)
                .filter(key -> !key.isPresent())
                .forEach(key -> fields.faults().add(key.fault("is required")));
        String kind = fields.optional(
                        row.get("kind"),
                        given -> Fields.valid(
                                given, text -> text.matches("[A-Z][A-Za-z0-9]{0,62}"), "a kind, such as TrainJob"))
                .orElse("");
        return new WorkloadKind(
                Fields.valid(
                        row.get("group"),
                        text -> text.matches("[-a-z0-9.]{0,253}"),
                        "an API group without its version, such as example.com"),
                kind,
                fields.optional(row.get("plural"), Fields::name).orElse(kind.toLowerCase(Locale.ROOT) + "s"),
                fields.list(row.get("aliases"), Fields::name),
                fields.list(row.get("podSets"), this::podSet),
                formula(row.get("least")),
                formula(row.get("enforced")).orElse(Formula.of(0)),
                formula(row.get("elsewhere")).orElse(Formula.of(0)),
                fields.choice(row.get("queue"), WorkloadKind.Queueing.NONE),
                fields.optional(row.get("rollsOut"), Field::flag).orElse(false));
    }

    private WorkloadKind.PodSetRow podSet(Field item) {
        Field set = fields.section(
                item, "at", "spec", "resources", "device", "gpus", "placement", "count", "least", "queued", "alone");
        List<WorkloadKind.Form> forms = Stream.of(WorkloadKind.Form.values())
                .filter(form -> set.get(Text.label(form)).isPresent())
                .toList();
        if (forms.size() > 1) {
            throw set.fault("takes only one of spec, resources, device and gpus");
        }
        Formula count = formula(set.get("count")).orElse(Formula.of(1));
        return new WorkloadKind.PodSetRow(
                steps(fields.optional(
                                set.get("at"),
                                at -> Fields.valid(
                                        at,
                                        text -> text.startsWith("/"),
                                        "a path from the object, such as /spec/workers/*"))
                        .orElse("/spec")),
                forms.isEmpty() ? WorkloadKind.Form.SPEC : forms.get(0),
                steps(
                        forms.isEmpty()
                                ? "template/spec"
                                : set.get(Text.label(forms.get(0))).text()),
                count,
                formula(set.get("least")).orElse(count),
                formula(set.get("queued")).orElse(count),
                formula(set.get("alone")).orElse(Formula.of(0)),
                fields.list(
                        set.get("placement"),
                        path -> new WorkloadKind.Path(path.text().startsWith("/"), steps(path.text()))));
    }

    private Optional<Formula> formula(Field field) {
        return fields.optional(field, Formula::read);
    }

    private static List<String> steps(String path) {
        return Stream.of(path.split("/")).filter(step -> !step.isEmpty()).toList();
    }
}
