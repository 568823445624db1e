package io.gpuusher.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpuusher.input.Field;
import io.gpuusher.input.Projection;
import io.gpuusher.input.Text;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/** Lists and watches the objects of a query, one object in memory at a time. */
public final class Listing {
    private static final int PAGE = 500;
    private static final Duration PAGE_TIMEOUT = Duration.ofSeconds(60);
    private static final Projection RESOURCES = Projection.of("resources(name)");

    private final Api api;
    private final String path;
    private final String selector;
    private final Projection object;
    private final Projection event;
    private String version = "";

    private Listing(Api api, String base, Query query) {
        this.api = api;
        path = base + query.path();
        selector = query.selector();
        object = Projection.of(query.fields());
        event = Projection.of("type object(code message metadata(resourceVersion) " + query.fields() + ")");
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

    /** The whole object, with the types of its values. */
    public Optional<Field> get(String name) {
        return api.getWhole(path + "/" + name);
    }

    public void list(Consumer<Field> sink) {
        String next = "";
        do {
            Field metadata = api.stream(
                    path + "?limit=" + PAGE + selector + "&continue=" + URLEncoder.encode(next, UTF_8),
                    PAGE_TIMEOUT,
                    parser -> page(parser, sink));
            version = metadata.get("resourceVersion").text();
            next = metadata.get("continue").text();
        } while (!next.isEmpty());
    }

    private Field page(JsonParser parser, Consumer<Field> sink) {
        JsonNode metadata = null;
        parser.nextToken();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("items")) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    sink.accept(Field.root(object.read(parser)));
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

    /** Reports changes since the last list or watch. The server must end the watch on time, which shows that it has not stalled. */
    void watch(Duration length, Duration grace, Reflector.Listener listener) {
        String query = "?watch=true&allowWatchBookmarks=true&timeoutSeconds=" + length.toSeconds() + "&resourceVersion="
                + URLEncoder.encode(version, UTF_8);
        version = api.stream(path + query + selector, length.plus(grace), parser -> {
            while (parser.nextToken() != null) {
                report(event.read(parser), listener);
            }
            return version;
        });
    }

    private void report(JsonNode change, Reflector.Listener listener) {
        Field changed = Field.root(change.path("object"));
        switch (change.path("type").asString("")) {
            case "ADDED", "MODIFIED" -> listener.changed(changed);
            case "DELETED" -> listener.deleted(changed);
            case "ERROR" ->
                throw new ApiException(
                        (int) changed.get("code").number(500),
                        "the watch failed: " + Text.line(changed.get("message").text(), 200),
                        Duration.ZERO);
            default -> {}
        }
        version = changed.get("metadata", "resourceVersion").text(version);
    }
}
