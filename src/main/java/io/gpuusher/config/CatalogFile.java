package io.gpuusher.config;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Json;
import io.gpuusher.input.TextFile;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Taint;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.node.ObjectNode;

/** Reads catalog.yaml and machines.yaml from the jar. */
public final class CatalogFile {
    private static final Catalog CATALOG = read();

    private CatalogFile() {}

    public static Catalog load() {
        return CATALOG;
    }

    private static Catalog read() {
        SimpleModule spellings = new SimpleModule()
                .addAbstractTypeMapping(Set.class, LinkedHashSet.class)
                .addDeserializer(Taint.class, fromText(text -> Taint.parse(text).orElseThrow()))
                .addDeserializer(Requirement.class, fromText(CatalogFile::sign));
        ObjectNode catalog =
                (ObjectNode) Documents.single(TextFile.resource("catalog.yaml")).node();
        catalog.set(
                "machines", Documents.single(TextFile.resource("machines.yaml")).node());
        return Json.MAPPER
                .rebuild()
                .addModule(spellings)
                .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .build()
                .treeToValue(catalog, Catalog.class);
    }

    private static Requirement sign(String text) {
        String[] parts = text.split("=", 2);
        return parts.length == 2
                ? Requirement.in(parts[0], parts[1])
                : new Requirement(text, Requirement.NOT_IN, List.of("", "0", "false"));
    }

    private static <T> ValueDeserializer<T> fromText(Function<String, T> parse) {
        return new ValueDeserializer<>() {
            @Override
            public T deserialize(JsonParser parser, DeserializationContext context) {
                return parse.apply(parser.getString());
            }
        };
    }
}
