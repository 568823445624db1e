package io.gpuusher.kube;

import com.google.common.cache.CacheBuilder;
import io.gpuusher.input.Projection;
import io.gpuusher.usage.ObjectRef;
import io.gpuusher.usage.Owners;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Looks owners up at the API server, reading only metadata. One that cannot be read ends its chain. */
public final class LiveOwners implements Owners {
    private static final Projection FIELDS = Projection.of("metadata(ownerReferences)");
    /** Anyone can write an owner reference, and its parts go into a URL. */
    private static final Pattern SAFE =
            Pattern.compile("([a-z0-9][-a-z0-9.]*/)?v[a-z0-9]+ [a-z0-9][-a-z0-9]* [A-Za-z0-9]+ [a-z0-9][-a-z0-9.]*");

    private static final int KEPT = 10_000;

    private record CacheKey(String namespace, ObjectRef object) {}

    private final Api api;
    private final Map<CacheKey, Optional<ObjectRef>> known = CacheBuilder.newBuilder()
            .maximumSize(KEPT)
            .<CacheKey, Optional<ObjectRef>>build()
            .asMap();
    private final Set<List<String>> unreadable = Collections.newSetFromMap(CacheBuilder.newBuilder()
            .maximumSize(KEPT)
            .expireAfterWrite(Duration.ofMinutes(10))
            .<List<String>, Boolean>build()
            .asMap());

    public LiveOwners(Api api) {
        this.api = api;
    }

    /** Throws an {@link ApiException} if the API server does not answer for a built-in kind. */
    @Override
    public Optional<ObjectRef> of(String namespace, ObjectRef object) {
        List<String> type = List.of(object.apiVersion(), namespace, object.kind());
        if (unreadable.contains(type)
                || !SAFE.matcher(String.join(" ", type) + " " + object.name()).matches()) {
            return Optional.empty();
        }
        String path = (object.apiVersion().contains("/") ? "/apis/" : "/api/") + object.apiVersion() + "/namespaces/"
                + namespace + "/" + object.kind().toLowerCase(Locale.ROOT) + "s/" + object.name();
        try {
            return known.computeIfAbsent(
                    new CacheKey(namespace, object),
                    unused -> api.getMetadata(path, FIELDS).flatMap(ObjectRef::ownerOf));
        } catch (ApiException e) {
            // A custom kind can fail alone, as when its conversion webhook is down.
            if (!e.isForbidden() && !object.apiVersion().contains(".")) {
                throw e;
            }
            unreadable.add(type);
            return Optional.empty();
        }
    }
}
