package io.gpuusher.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Streams;
import com.google.common.hash.Hashing;
import io.gpuusher.catalog.CatalogOverrides;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Limits;
import io.gpuusher.input.TextFile;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Syntax;
import io.gpuusher.model.Taint;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Validates a configuration, and reports every fault at once with its place, its value and what is allowed. */
public final class ConfigReader {
    private static final int FAULTS_SHOWN = 50;

    private final Fields fields = new Fields();

    private ConfigReader() {}

    public static Config defaults() {
        return parse("", "defaults");
    }

    /** Configurations or chart values, of which later ones win. */
    public static Config read(List<Path> files) {
        Map<String, String> texts = new LinkedHashMap<>();
        files.forEach(file -> {
            texts.remove(file.toString());
            texts.put(file.toString(), text(file));
        });
        return parse(texts);
    }

    static String text(Path file) {
        try {
            return TextFile.read(file, Limits.CONFIG_BYTES);
        } catch (InputException e) {
            throw e.in(file.toString());
        }
    }

    public static Config parse(String text, String source) {
        return parse(Map.of(source, text));
    }

    private static Config parse(Map<String, String> texts) {
        Map<String, JsonNode> layers = new LinkedHashMap<>();
        texts.forEach((source, text) -> {
            try {
                layers.put(
                        source,
                        ConfigLayers.configuration(Documents.single(text).node()));
            } catch (InputException e) {
                throw e.in(source);
            }
        });
        ConfigReader reader = new ConfigReader();
        Optional<Config> config = reader.attempt(
                layers.values().stream().reduce(ConfigLayers::merged).orElseThrow(),
                hash(String.join("\n", texts.values())));
        if (config.isPresent() && reader.fields.faults().isEmpty()) {
            return config.get();
        }
        List<String> lines = new ArrayList<>(reader.fields.faults().stream()
                .limit(FAULTS_SHOWN)
                .map(fault -> fault.in(sourceOf(fault, layers)).reason())
                .distinct()
                .toList());
        if (reader.fields.faults().size() > FAULTS_SHOWN) {
            lines.add(String.join(", ", layers.keySet()) + ": and "
                    + (reader.fields.faults().size() - FAULTS_SHOWN) + " more faults");
        }
        throw new InputException(String.join("\n", lines));
    }

    private Optional<Config> attempt(JsonNode document, String hash) {
        return fields.attempt(() -> config(Field.root(document), hash));
    }

    /** The last file that has this fault by itself; or all of them, if they have it only together. */
    private static String sourceOf(InputException fault, Map<String, JsonNode> layers) {
        return Streams.findLast(layers.entrySet().stream()
                        .filter(layer -> layers.size() > 1)
                        .filter(layer -> {
                            ConfigReader alone = new ConfigReader();
                            alone.attempt(layer.getValue(), "");
                            return alone.fields.faults().stream()
                                    .anyMatch(own -> own.reason().equals(fault.reason()));
                        }))
                .map(Map.Entry::getKey)
                .orElse(String.join(", ", layers.keySet()));
    }

    private Config config(Field document, String hash) {
        Field root = fields.section(
                document,
                "mode",
                "workloads",
                "inventory",
                "rememberPools",
                "poolLabels",
                "modelLabels",
                "addSelectors",
                "selectorLabels",
                "labels",
                "taints",
                "resources",
                "pools",
                "offerings",
                "autoscalerNamespaces",
                "policy",
                "prefer",
                "runtimeClasses",
                "customResources",
                "workloadKinds",
                "history",
                "kueue");
        Mode mode = fields.choice(root.get("mode"), Mode.ENFORCE);
        Field taints = fields.section(root.get("taints"), "tolerate", "transient");
        Field resources = fields.section(root.get("resources"), "accelerators", "ignore", "rename");
        Set<String> poolNames = new HashSet<>();
        return new Config(
                mode,
                fields.choice(root.get("workloads"), Config.Workloads.ENFORCE),
                fields.choice(root.get("inventory"), Config.Completeness.AUTO),
                fields.optional(root.get("rememberPools"), ConfigReader::duration)
                        .orElse(Duration.ofDays(30)),
                fields.optional(root.get("addSelectors"), ConfigReader::addSelectors)
                        .orElse(Config.AddSelectors.AUTO),
                new CatalogOverrides(
                        fields.list(root.get("poolLabels"), Fields::labelKey),
                        fields.list(root.get("modelLabels"), Fields::labelKey),
                        fields.list(root.get("selectorLabels"), Fields::labelKey),
                        fields.list(
                                fields.section(root.get("labels"), "transient").get("transient"),
                                key -> pattern(key, "a label key")),
                        fields.list(taints.get("tolerate"), ConfigReader::taintPattern),
                        fields.list(taints.get("transient"), ConfigReader::taintPattern),
                        fields.list(resources.get("accelerators"), name -> pattern(name, "a resource name")),
                        fields.list(resources.get("ignore"), name -> pattern(name, "a resource name"))),
                renames(resources.get("rename")),
                fields.list(root.get("pools"), pool -> pool(pool, poolNames)),
                fields.mapping(root.get("offerings"), this::offering),
                root.get("autoscalerNamespaces").isPresent()
                        ? fields.list(root.get("autoscalerNamespaces"), Fields::name)
                        : List.of("kube-system", "cluster-autoscaler"),
                new PolicyReader(fields).read(root.get("policy"), mode),
                preference(root.get("prefer")),
                fields.mapping(root.get("runtimeClasses"), ConfigReader::runtimeClass),
                fields.choice(root.get("customResources"), Config.CustomResources.WARN),
                new WorkloadKindReader(fields).read(root.get("workloadKinds")),
                fields.optional(fields.section(root.get("history"), "keep").get("keep"), ConfigReader::duration)
                        .orElse(Duration.ofDays(30)),
                fields.list(
                        fields.section(root.get("kueue"), "excludeResourcePrefixes")
                                .get("excludeResourcePrefixes"),
                        prefix -> Fields.valid(prefix, text -> !text.isBlank(), "the start of a resource's name")),
                hash);
    }

    private Map<String, String> renames(Field field) {
        return fields.mapping(field, entry -> {
            if (Syntax.isStandardResource(entry.key()) || !Syntax.isExtendedResource(entry.text())) {
                throw entry.notAllowed("an extended resource name, such as nvidia.com/gpu, in place of another");
            }
            if (field.get(entry.text()).isPresent()) {
                throw entry.notAllowed("a name that is not itself renamed");
            }
            return entry.text();
        });
    }

    private Config.DeclaredPool pool(Field item, Set<String> names) {
        Field pool = fields.section(
                item, "name", "zones", "labels", "taints", "allocatable", "machineTypes", "maxNodes", "groups");
        Field name = pool.get("name");
        Optional<String> validName = fields.attempt(() -> {
            if (!name.isPresent()) {
                throw name.fault("is required");
            }
            if (!names.add(name.text())) {
                throw name.notAllowed("a name that no other pool has");
            }
            return Fields.name(name);
        });
        return new Config.DeclaredPool(
                validName.orElse(""),
                fields.list(pool.get("zones"), Fields::name).stream().distinct().toList(),
                fields.mapping(pool.get("labels"), Fields::label),
                fields.list(pool.get("taints"), ConfigReader::taint),
                fields.optional(pool.get("allocatable"), field -> fields.mapping(field, ConfigReader::amount)),
                fields.list(pool.get("machineTypes"), Fields::name).stream()
                        .distinct()
                        .toList(),
                fields.optional(pool.get("maxNodes"), Fields::count)
                        .map(OptionalLong::of)
                        .orElseGet(OptionalLong::empty),
                fields.list(
                        pool.get("groups"),
                        group -> Fields.valid(
                                group, text -> !text.isBlank(), "a name from the cluster-autoscaler's status")));
    }

    private List<String> offering(Field entry) {
        if (!Syntax.isLabelValue(entry.key())) {
            throw entry.fault("is not an accelerator type or a machine type, such as nvidia-l4 or p5.48xlarge");
        }
        if (!entry.isPresent()) {
            throw entry.fault("needs a list of zones; write [] if it is sold nowhere");
        }
        return fields.list(entry, Fields::name);
    }

    private static Config.AddSelectors addSelectors(Field field) {
        if (field.text().equals("auto")) {
            return Config.AddSelectors.AUTO;
        }
        try {
            return field.flag() ? Config.AddSelectors.TRUE : Config.AddSelectors.FALSE;
        } catch (InputException e) {
            throw field.notAllowed("auto, true or false");
        }
    }

    private static String pattern(Field field, String what) {
        return Fields.valid(
                field,
                text -> Syntax.isLabelKey(text)
                        || (text.length() > 1
                                && text.endsWith("*")
                                && Syntax.isLabelKey(text.substring(0, text.length() - 1) + "x")),
                what + ", or a prefix followed by *");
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

    private Config.Preference preference(Field field) {
        if (field.node().isArray()) {
            return new Config.Preference(false, fields.list(field, Fields::model));
        }
        return new Config.Preference(
                fields.optional(
                                field,
                                given -> Fields.valid(
                                        given,
                                        Set.of("none", "smallest")::contains,
                                        "none, smallest, or a list of models"))
                        .equals(Optional.of("smallest")),
                List.of());
    }

    private static String runtimeClass(Field entry) {
        if (!Syntax.isExtendedResource(entry.key())) {
            throw entry.fault("is not an accelerator's name, such as nvidia.com/gpu");
        }
        return Fields.valid(
                entry, text -> text.matches("[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?"), "the name of a RuntimeClass");
    }

    private static String hash(String text) {
        return Hashing.sha256().hashString(text.strip(), UTF_8).toString().substring(0, 12);
    }

    private static Duration duration(Field field) {
        return Durations.parse(field.text()).orElseThrow(() -> field.notAllowed(Durations.ALLOWED));
    }
}
