package io.gpuusher.kube.connect;

import io.netty.handler.ssl.SslProvider;
import io.vertx.core.net.JdkSSLEngineOptions;
import io.vertx.core.spi.tls.DefaultSslContextFactory;
import io.vertx.core.spi.tls.SslContextFactory;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;

/** TLS to a server whose certificate has another name than its address: a kubeconfig's {@code tls-server-name}. */
final class NamedServer extends JdkSSLEngineOptions {
    private final String name;

    NamedServer(String name) {
        this.name = name;
    }

    @Override
    public NamedServer copy() {
        return new NamedServer(name);
    }

    @Override
    public SslContextFactory sslContextFactory() {
        return new DefaultSslContextFactory(SslProvider.JDK, false) {
            // The JDK sends this name, and checks the certificate against it.
            @Override
            public SslContextFactory forClient(SNIServerName ofAddress, String verification) {
                return super.forClient(new SNIHostName(name), verification);
            }
        };
    }
}
