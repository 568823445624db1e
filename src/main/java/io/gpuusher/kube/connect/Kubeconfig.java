package io.gpuusher.kube.connect;

import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import io.gpuusher.input.Documents;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Limits;
import io.gpuusher.input.Text;
import io.gpuusher.input.TextFile;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the cluster as kubectl would, but never falls back on a default address. fabric8 reads and merges the files; this adds what it leaves out. */
public final class Kubeconfig {
    /** A cluster or a user, and the folder that its relative paths start from. */
    private record NamedEntry<T>(T value, Path folder) {}

    private final Map<String, NamedEntry<io.fabric8.kubernetes.api.model.Cluster>> clusters = new HashMap<>();
    private final Map<String, NamedEntry<AuthInfo>> users = new HashMap<>();
    private final Config config = Config.empty();

    private Kubeconfig() {}

    public static Connection load(@Nullable Path file, @Nullable String context) {
        List<String> files = file != null
                ? List.of(file.toString())
                : Config.getKubeconfigFilenames().stream()
                        .filter(name -> new File(name).isFile())
                        .toList();
        if (files.isEmpty()) {
            if (System.getenv("KUBERNETES_SERVICE_HOST") == null
                    || !Files.exists(Path.of(Config.KUBERNETES_SERVICE_ACCOUNT_TOKEN_PATH))) {
                throw new InputException(
                        "no cluster to read: give --cluster FILE or --kubeconfig FILE, or set KUBECONFIG");
            }
            return new Connection(Config.autoConfigure(null), "", "");
        }
        files.forEach(Kubeconfig::requireYaml);
        try {
            return new Kubeconfig().connection(files, context);
        } catch (InputException e) {
            throw e.in(String.join(", ", files));
        } catch (RuntimeException e) {
            throw new InputException("is not a usable kubeconfig").in(String.join(", ", files));
        }
    }

    /** The client's own errors would quote the file, credentials and all. */
    private static void requireYaml(String name) {
        try {
            Documents.single(TextFile.read(Path.of(name), Limits.FILE_BYTES))
                    .get("contexts")
                    .items();
        } catch (InputException e) {
            throw e.in(name);
        }
    }

    private Connection connection(List<String> files, @Nullable String context) {
        KubeConfigUtils.merge(
                config,
                context,
                files.stream()
                        .map(Path::of)
                        .filter(file -> file.toFile().length() > 0)
                        .map(this::read)
                        .toArray(io.fabric8.kubernetes.api.model.Config[]::new));
        var current = config.getCurrentContext();
        if (current == null || (context != null && !context.equals(current.getName()))) {
            throw new InputException(
                    context == null ? "has no current context" : "has no context " + Text.quoted(context));
        }
        var cluster = clusters.get(current.getContext().getCluster());
        if (cluster == null || Objects.toString(cluster.value.getServer(), "").isEmpty()) {
            throw new InputException("its context names no server");
        }
        NamedEntry<AuthInfo> user = users.get(current.getContext().getUser());
        if (user != null) {
            authenticate(user, cluster.value);
            impersonate(user.value);
        }
        return new Connection(
                config,
                Objects.toString(cluster.value.getProxyUrl(), ""),
                Objects.toString(cluster.value.getTlsServerName(), ""));
    }

    /** The first file to have a name wins. The client is shown no plugin, since it would run it through a shell. */
    private io.fabric8.kubernetes.api.model.Config read(Path file) {
        var parsed = KubeConfigUtils.parseConfig(file.toFile());
        Path folder = file.toAbsolutePath().resolveSibling("");
        Stream.ofNullable(parsed.getClusters())
                .flatMap(List::stream)
                .filter(each -> each.getCluster() != null)
                .forEach(each -> clusters.putIfAbsent(each.getName(), new NamedEntry<>(each.getCluster(), folder)));
        Stream.ofNullable(parsed.getUsers())
                .flatMap(List::stream)
                .filter(each -> each.getUser() != null)
                .forEach(each -> {
                    users.putIfAbsent(each.getName(), new NamedEntry<>(each.getUser(), folder));
                    each.setUser(each.getUser().edit().withExec(null).build());
                });
        return parsed;
    }

    private void authenticate(NamedEntry<AuthInfo> user, io.fabric8.kubernetes.api.model.Cluster cluster) {
        if (user.value.getTokenFile() != null) {
            Path file = user.folder.resolve(user.value.getTokenFile());
            use(new Token(() -> {
                try {
                    return TextFile.read(file, Limits.CONFIG_BYTES).strip();
                } catch (InputException e) {
                    throw e.in("tokenFile " + file);
                }
            }));
        } else if (user.value.getExec() != null
                && Objects.toString(user.value.getToken(), "").isEmpty()) {
            ExecPlugin plugin = new ExecPlugin(user.value.getExec(), user.folder, cluster, config);
            use(new Token(plugin::run));
        }
    }

    private void use(Token token) {
        // Now, so that a fault is reported as the kubeconfig's, and a plugin's certificate is there for the first
        // connection.
        token.getToken();
        config.setOauthTokenProvider(token);
    }

    private void impersonate(AuthInfo user) {
        if (!Objects.toString(user.getAs(), "").isEmpty()) {
            config.setImpersonateUsername(user.getAs());
            config.setImpersonateGroups(user.getAsGroups().toArray(String[]::new));
            config.setImpersonateExtras(user.getAsUserExtra());
            config.setCustomHeaders(user.getAsUid() == null ? Map.of() : Map.of("Impersonate-Uid", user.getAsUid()));
        }
    }
}
