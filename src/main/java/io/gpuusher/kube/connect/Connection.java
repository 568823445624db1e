package io.gpuusher.kube.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.vertx5.TlsWarmup;
import io.fabric8.kubernetes.client.vertx5.Vertx5HttpClientFactory;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Limits;
import io.gpuusher.input.Pem;
import io.gpuusher.input.TextFile;
import io.vertx.core.Vertx;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.WebSocketClientOptions;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.OpenSSLEngineOptions;
import io.vertx.core.net.ProxyOptions;
import io.vertx.ext.web.client.WebClientOptions;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import org.jspecify.annotations.Nullable;

/** The way to one API server. fabric8 supplies the client, its trust and its tokens; the proxy, the server's name and the client's key are set here. */
public final class Connection {
    private static final char[] IN_MEMORY = "unused".toCharArray();

    private final Config config;
    private final String serverName;
    private final Optional<ProxyOptions> proxy;
    private final Optional<KeyManagerFactory> clientKey;

    /** The proxy and the server's name are empty unless a kubeconfig gives them. */
    Connection(Config config, String proxyUrl, String serverName) {
        this.config = config;
        this.serverName = serverName;
        if (!config.getMasterUrl().contains("://")) {
            config.setMasterUrl("https://" + config.getMasterUrl());
        }
        proxy = Proxies.choose(URI.create(server()), proxyUrl, System.getenv());
        clientKey = pem(config.getClientKeyData(), config.getClientKeyFile())
                .flatMap(key -> pem(config.getClientCertData(), config.getClientCertFile())
                        .map(chain -> keyManagers(key, chain)));
        Stream.<Consumer<@Nullable String>>of(
                        config::setHttpProxy,
                        config::setHttpsProxy,
                        config::setTlsServerName,
                        config::setClientKeyData,
                        config::setClientKeyFile,
                        config::setClientCertData,
                        config::setClientCertFile)
                .forEach(ours -> ours.accept(null));
        // Callers retry at their own pace, and one frozen HTTP/2 connection would hold every watch.
        config.setRequestRetryBackoffLimit(0);
        config.setHttp2Disable(true);
        config.setUserAgent("gpu-usher");
    }

    /** A server that takes no credentials, and whose certificate these PEM roots have signed. */
    public static Connection to(String url, String roots) {
        Config config = Config.empty();
        config.setMasterUrl(url);
        config.setCaCertData(roots);
        return new Connection(config, "", "");
    }

    private static Optional<String> pem(@Nullable String data, @Nullable String file) {
        if (data != null && !data.isEmpty()) {
            return Optional.of(
                    data.contains("-----")
                            ? data
                            : new String(Base64.getMimeDecoder().decode(data), UTF_8));
        }
        try {
            return Optional.ofNullable(file)
                    .filter(name -> !name.isEmpty())
                    .map(name -> TextFile.read(Path.of(name), Limits.CONFIG_BYTES));
        } catch (InputException e) {
            throw e.in(String.valueOf(file));
        }
    }

    private static KeyManagerFactory keyManagers(String key, String chain) {
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry(
                    "client", Pem.key(key), IN_MEMORY, Pem.certificates(chain).toArray(X509Certificate[]::new));
            KeyManagerFactory managers = KeyManagerFactory.getInstance("SunX509");
            managers.init(store, IN_MEMORY);
            return managers;
        } catch (GeneralSecurityException | IOException | InputException e) {
            throw new InputException("the client certificate or its key cannot be used: " + e.getMessage());
        }
    }

    public String server() {
        return config.getMasterUrl().replaceFirst("/$", "");
    }

    /** The context's namespace, or our pod's. */
    public String namespace() {
        return Objects.toString(config.getNamespace(), "default");
    }

    public HttpClient open(Vertx vertx) {
        Vertx5HttpClientFactory factory = new Vertx5HttpClientFactory(vertx) {
            @Override
            protected void additionalConfig(WebClientOptions options, WebSocketClientOptions unused, PoolOptions pool) {
                adjust(options);
            }
        };
        factory.setTlsWarmup(TlsWarmup.OFF);
        try {
            return factory.newBuilder(config).build();
        } catch (RuntimeException e) {
            throw new InputException("the kubeconfig's certificate authority cannot be read");
        }
    }

    private void adjust(WebClientOptions options) {
        proxy.ifPresent(options::setProxyOptions);
        clientKey.ifPresent(managers -> options.setKeyCertOptions(KeyCertOptions.wrap(managers)));
        if (!serverName.isEmpty()) {
            options.setSslEngineOptions(new NamedServer(serverName));
        } else if (clientKey.isEmpty() && OpenSSLEngineOptions.isAvailable()) {
            // Until it is compiled, the JDK's TLS takes seconds over a large list. But it alone signs with every kind
            // of key.
            options.setSslEngineOptions(new OpenSSLEngineOptions());
        }
    }
}
