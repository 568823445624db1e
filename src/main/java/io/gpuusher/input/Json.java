package io.gpuusher.input;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonFactoryBuilder;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The one JSON mapper, which reads an absent field as empty and refuses a null item, and its errors in plain words. */
public final class Json {
    public static final JsonMapper MAPPER = mapper();

    /**
     * For what the API server sends, to be read through a {@link Projection}. It goes as deep as the API server does, since what is skipped may be
     * of any depth, and it remembers no field names, or senders could fill our memory with them.
     */
    public static final JsonFactory STREAMS = factory(10_010)
            .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .build();

    private Json() {}

    private static JsonMapper mapper() {
        JsonMapper.Builder mapper = JsonMapper.builder(factory(Limits.DEPTH).build());
        Stream.of(List.class, Set.class, Map.class, SortedMap.class, String.class)
                .forEach(type -> mapper.withConfigOverride(
                        type,
                        absent -> absent.setNullHandling(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.FAIL))));
        return mapper.build();
    }

    private static JsonFactoryBuilder factory(int depth) {
        return JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(depth)
                        .maxNameLength(Limits.TEXT_CHARS)
                        .maxStringLength(Limits.TEXT_CHARS)
                        .build());
    }

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    public static ArrayNode array() {
        return JsonNodeFactory.instance.arrayNode();
    }

    public static ArrayNode array(Collection<String> strings) {
        ArrayNode array = array();
        strings.forEach(array::add);
        return array;
    }

    /** Leaves out the parser's own words, which quote the input: that could be a pod's env. */
    public static InputException explain(JacksonException fault) {
        if (fault instanceof StreamConstraintsException) {
            return new InputException(
                    String.valueOf(fault.getOriginalMessage()).contains("nesting")
                            ? "nested more than " + Limits.DEPTH + " levels deep"
                            : "a number or string is too long");
        }
        var at = fault.getLocation();
        return at == null
                ? new InputException("not valid JSON")
                : new InputException(
                        "not valid JSON at line " + at.getLineNr() + ", column " + at.getColumnNr(), at.getLineNr());
    }
}
