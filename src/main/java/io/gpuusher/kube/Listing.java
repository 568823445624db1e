package io.gpuusher.kube;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.input.Projection;
import io.gpuusher.input.Text;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/** Lists and watches the objects of a query, one object in memory at a time. */
public final class Listing {
    public static final int PAGE = 500;

    /** Each page costs the API server a walk over the rest of the list. 150,000 pods took it 45 s in pages of 500, and 22 s in pages of this size. */
    private static final int LARGEST_PAGE = 5_000;

    private static final Duration PAGE_TIMEOUT = Duration.ofSeconds(60);
    private static final Duration PEEK_TIMEOUT = Duration.ofSeconds(3);
    private static final Projection RESOURCES = Projection.of("resources(name)");
    private static final Projection IDENTITY = Projection.of("metadata(name namespace resourceVersion)");

    /** A watch's errors come in place of an object. */
    private static final Projection EVENT = IDENTITY.plus(Projection.of("code message"));

    /**
     * The start of a list, as it is now.
     *
     * @param versions the resource version of each object, by key
     * @param whole false if there are more objects than these
     */
    public record Peek(long version, Map<String, Long> versions, boolean whole) {}

    private final Api api;
    private final String base;
    private final Query query;
    private String version = "";

    private Listing(Api api, String base, Query query) {
        this.api = api;
        this.base = base;
        this.query = query;
    }

    /** Empty if the cluster does not serve the type. Discovery is open to all, so a missing CRD is never taken for a missing permission. */
    public static Optional<Listing> of(Api api, Query query) {
        if (query.group().isEmpty()) {
            return Optional.of(new Listing(api, "/api/v1", query));
        }
        List<String> bases = api.get("/apis/" + query.group())
                .map(group -> group.get("versions")
                        .map(each -> "/apis/" + each.get("groupVersion").text()))
                .orElse(List.of());
        return bases.stream()
                .filter(base -> api.get(base, RESOURCES).stream()
                        .flatMap(list -> list.get("resources").items().stream())
                        .anyMatch(resource -> resource.get("name").text().equals(query.plural())))
                .findFirst()
                .map(base -> new Listing(api, base, query));
    }

    /** For a type that every cluster serves in this version. */
    public static Listing at(Api api, String version, Query query) {
        return new Listing(api, "/apis/" + query.group() + "/" + version, query);
    }

    /** Other objects of the same type. */
    public Listing narrowed(UnaryOperator<Query> narrow) {
        return new Listing(api, base, narrow.apply(query));
    }

    /** The whole object, with the types of its values. */
    public Optional<Field> get(String name) {
        return api.getWhole(base + query.path() + "/" + name);
    }

    /** Passes over any object that is past our limits. */
    public void list(Consumer<Field> sink) {
        list(sink, (object, fault) -> {});
    }

    public void list(Consumer<Field> sink, BiConsumer<Field, InputException> unreadable) {
        String next = "";
        int listed = 0;
        do {
            // Pages grow slowly, so that one of large objects still arrives in time.
            int limit = Ints.constrainToRange(listed / 8, PAGE, LARGEST_PAGE);
            Field metadata = api.stream(
                    url("limit=" + limit + "&continue=" + URLEncoder.encode(next, UTF_8)),
                    PAGE_TIMEOUT,
                    parser -> page(parser, query.fields(), kept -> deliver(kept, sink, unreadable)));
            version = metadata.get("resourceVersion").text();
            next = metadata.get("continue").text();
            listed += limit;
        } while (!next.isEmpty());
    }

    /** Reads the names and versions of up to so many objects. The answer holds every change that the server had accepted before the call. */
    public Peek peek(int limit) {
        Map<String, Long> versions = new HashMap<>();
        Field metadata = api.streamMetadata(
                url("limit=" + limit),
                "PartialObjectMetadataList",
                PEEK_TIMEOUT,
                parser -> page(parser, IDENTITY, kept -> {
                    Field object = Field.root(kept.node());
                    versions.put(
                            WatchedKind.keyOf(object),
                            object.get("metadata", "resourceVersion").number(0));
                }));
        return new Peek(
                metadata.get("resourceVersion").number(0),
                versions,
                metadata.get("continue").text().isEmpty());
    }

    /** The version of the last change between these two; the first, if there was none. It takes a second, which is the shortest watch. */
    public long lastChange(long after, long upTo) {
        return api.streamMetadata(
                url("watch=true&timeoutSeconds=1&resourceVersion=" + after),
                "PartialObjectMetadata",
                PEEK_TIMEOUT,
                parser -> {
                    long last = after;
                    while (parser.nextToken() != null) {
                        long changed = Event.read(parser, EVENT)
                                .version()
                                .map(Long::parseLong)
                                .orElse(after);
                        last = changed <= upTo ? changed : last;
                    }
                    return last;
                });
    }

    /** Reports changes since the last list or watch. The server must end the watch on time, which shows that it has not stalled. */
    void watch(Duration length, Duration grace, Reflector.Listener listener) {
        Projection fields = query.fields().plus(EVENT);
        api.stream(
                url("watch=true&allowWatchBookmarks=true&timeoutSeconds=" + length.toSeconds() + "&resourceVersion="
                        + URLEncoder.encode(version, UTF_8)),
                length.plus(grace),
                parser -> {
                    while (parser.nextToken() != null) {
                        Event event = Event.read(parser, fields);
                        switch (event.type) {
                            case "ADDED", "MODIFIED" -> deliver(event.object, listener::changed, listener::unreadable);
                            case "DELETED" -> listener.deleted(Field.root(event.object.node()));
                            default -> {}
                        }
                        version = event.version().orElse(version);
                        listener.reached(version());
                    }
                    return version;
                });
    }

    /** Where the last list or watch has got to. */
    long version() {
        return requireNonNullElse(Longs.tryParse(version), 0L);
    }

    private String url(String parameters) {
        return base + query.path() + "?" + parameters + query.selector();
    }

    private static void deliver(
            Projection.Kept kept, Consumer<Field> sink, BiConsumer<Field, InputException> unreadable) {
        Field object = Field.root(kept.node());
        kept.fault().ifPresentOrElse(fault -> unreadable.accept(object, fault), () -> sink.accept(object));
    }

    private static Field page(JsonParser parser, Projection fields, Consumer<Projection.Kept> sink) {
        JsonNode metadata = null;
        parser.nextToken();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("items")) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    sink.accept(fields.readWithinLimits(parser));
                }
            } else if (name.equals("metadata")) {
                metadata = Projection.EVERYTHING.read(parser);
            } else {
                parser.skipChildren();
            }
        }
        if (metadata == null) {
            throw ApiException.unanswered(new IOException("the response is not a list"));
        }
        return Field.root(metadata);
    }

    private record Event(String type, Projection.Kept object) {
        /** Throws the error that the event holds, if it is one. */
        static Event read(JsonParser parser, Projection fields) {
            String type = "";
            Projection.Kept object = new Projection.Kept(Json.object(), Optional.empty());
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                switch (name) {
                    case "type" -> type = parser.getString();
                    case "object" -> object = fields.readWithinLimits(parser);
                    default -> parser.skipChildren();
                }
            }
            if (type.equals("ERROR")) {
                Field status = Field.root(object.node());
                throw new ApiException(
                        (int) status.get("code").number(500),
                        "the watch failed: " + Text.line(status.get("message").text(), 200),
                        Duration.ZERO);
            }
            return new Event(type, object);
        }

        Optional<String> version() {
            return Optional.of(object.node().at("/metadata/resourceVersion").asString(""))
                    .filter(text -> !text.isEmpty());
        }
    }
}
