package io.gpuusher.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.File;
import java.net.InetSocketAddress;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Someone else's mutating webhook, which sends every pod to the research pool. The e2e scenarios run it from source. Arguments: address, port, key store. */
public final class Redirector {
    private static final String PATCH = """
    [{"op": "add", "path": "/spec/nodeSelector/cloud.google.com~1gke-nodepool", "value": "research"},
     {"op": "add", "path": "/spec/tolerations/-", "value": {"key": "dedicated", "operator": "Exists"}}]""";

    private Redirector() {}

    public static void main(String[] args) throws Exception {
        char[] password = "e2e".toCharArray();
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(new File(args[2]), password), password);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        HttpsServer server = HttpsServer.create(new InetSocketAddress(args[0], Integer.parseInt(args[1])), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.createContext("/", exchange -> {
            String uid = new String(exchange.getRequestBody().readAllBytes(), UTF_8)
                    .split("\"uid\":\"|\",\"kind\":\\{", -1)[1];
            byte[] answer = """
    {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview",
     "response": {"uid": "%s", "allowed": true, "patchType": "JSONPatch", "patch": "%s"}}""".formatted(uid, Base64.getEncoder().encodeToString(PATCH.getBytes(UTF_8)))
                    .getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, answer.length);
            exchange.getResponseBody().write(answer);
            exchange.close();
        });
        server.start();
    }
}
