package io.gpuusher.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Memo;
import io.gpuusher.input.Pem;
import io.gpuusher.input.Text;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.ApiException;
import io.gpuusher.kube.OurObjects;
import io.gpuusher.kube.Query;
import io.gpuusher.kube.WatchedObject;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** The authority that replicas share. There is no leader: whoever loses a race to write adopts the winner's. */
public final class AuthoritySecret implements Supplier<Authority> {
    private static final Logger LOG = LoggerFactory.getLogger(AuthoritySecret.class);
    private static final String VERSION = "1";

    private final Api api;
    private final String name;
    private final WatchedObject watched;
    private final Duration lifetime;
    private final InstantSource clock;
    private final Memo<JsonNode, Authority> parsed = new Memo<>(secret -> parse(Field.root(secret)));

    public AuthoritySecret(Api api, String namespace, String name, Duration lifetime, InstantSource clock) {
        this.api = api;
        this.name = name;
        this.lifetime = lifetime;
        this.clock = clock;
        watched = new WatchedObject(
                api, Query.all("", "secrets", "metadata(resourceVersion) data").in(namespace), name);
    }

    /** The stored authority; a new one if there is none or it is due. One that cannot be read is never overwritten. */
    @Override
    public Authority get() {
        Optional<Field> secret = watched.get();
        Optional<Authority> stored = secret.map(this::read);
        if (stored.isPresent() && !Authority.isDue(stored.get().own(), clock.instant())) {
            return stored.get();
        }
        Authority fresh = Authority.create(clock.instant(), lifetime);
        Secret write = new SecretBuilder()
                .withMetadata(OurObjects.metadata(name, secret))
                .addToData("version", base64(VERSION))
                .addToData("ca.crt", base64(Pem.write(fresh.own().chain())))
                .addToData("ca.key", base64(Pem.write(fresh.own().key())))
                .build();
        watched.expire();
        try {
            Field written =
                    secret.isPresent() ? api.patch(watched.path(), write) : api.createNamed(watched.path(), write);
            LOG.atInfo()
                    .addKeyValue("secret", name)
                    .addKeyValue("expires", fresh.own().expiry())
                    .log("made a new certificate authority");
            return read(written);
        } catch (ApiException e) {
            if (!e.isConflict()) {
                throw e;
            }
            return read(watched.get().orElseThrow(() -> e));
        }
    }

    private Authority read(Field secret) {
        try {
            return parsed.get(secret.node());
        } catch (InputException e) {
            throw new InputException(e.reason() + "; delete it to have a new one made").in("Secret " + name);
        }
    }

    static Authority parse(Field secret) {
        Function<String, String> data = key ->
                new String(Base64.getDecoder().decode(secret.get("data", key).text()), UTF_8);
        if (!data.apply("version").equals(VERSION)) {
            throw new InputException("has format version " + Text.quoted(data.apply("version"))
                    + ", and this gpu-usher reads " + VERSION);
        }
        Identity own = new Identity(Pem.certificates(data.apply("ca.crt")), Pem.key(data.apply("ca.key")), List.of());
        if (!own.keyFits()) {
            throw new InputException("its key does not belong to its certificate");
        }
        return new Authority(own);
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
