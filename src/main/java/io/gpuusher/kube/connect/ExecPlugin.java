package io.gpuusher.kube.connect;

import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.api.model.ExecConfig;
import io.fabric8.kubernetes.client.Config;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.input.Limits;
import io.gpuusher.input.Text;
import io.gpuusher.input.TextFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A kubeconfig's credential plugin, run as client-go runs it: without a shell, and with its standard error left to the user. */
record ExecPlugin(ExecConfig exec, Path folder, Cluster cluster, Config config) {
    private static final String CLUSTER_SETTINGS = "client.authentication.k8s.io/exec";

    /** Returns its token, which is empty if it gives only a certificate. That goes into the client's configuration. */
    String run() {
        Field status = credential(output());
        if (status.get("clientKeyData").isPresent()) {
            config.setClientCertData(status.get("clientCertificateData").text());
            config.setClientKeyData(status.get("clientKeyData").text());
        }
        return status.get("token").text();
    }

    private String output() {
        boolean interactive = !"Never".equals(exec.getInteractiveMode()) && Terminal.isAttached();
        String program = exec.getCommand().contains(File.separator)
                ? folder.resolve(exec.getCommand()).toString()
                : exec.getCommand();
        ProcessBuilder command = new ProcessBuilder(Stream.concat(Stream.of(program), exec.getArgs().stream())
                        .toList())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .redirectInput(interactive ? ProcessBuilder.Redirect.INHERIT : ProcessBuilder.Redirect.PIPE);
        exec.getEnv()
                .forEach(variable ->
                        command.environment().put(variable.getName(), Objects.toString(variable.getValue(), "")));
        try {
            command.environment()
                    .put("KUBERNETES_EXEC_INFO", request(interactive).toString());
            Process process = command.start();
            process.getOutputStream().close();
            String output = TextFile.read(process.getInputStream(), Limits.CONFIG_BYTES);
            int status = process.onExit().join().exitValue();
            if (status != 0) {
                throw fault("failed with exit status " + status);
            }
            return output;
        } catch (IOException e) {
            throw fault(("could not be run. " + Objects.toString(exec.getInstallHint(), "")).strip());
        }
    }

    private JsonNode request(boolean interactive) throws IOException {
        ObjectNode request =
                Json.object().put("apiVersion", exec.getApiVersion()).put("kind", "ExecCredential");
        ObjectNode spec = request.putObject("spec").put("interactive", interactive);
        if (Boolean.TRUE.equals(exec.getProvideClusterInfo())) {
            ObjectNode about = spec.putObject("cluster").setAll((ObjectNode) Json.MAPPER.valueToTree(cluster));
            about.remove(List.of("certificate-authority", "extensions"));
            if (config.getCaCertFile() != null) {
                about.put("certificate-authority-data", Files.readAllBytes(Path.of(config.getCaCertFile())));
            }
            cluster.getExtensions().stream()
                    .filter(each -> each.getName().equals(CLUSTER_SETTINGS))
                    .forEach(each -> about.set("config", Json.MAPPER.valueToTree(each.getExtension())));
        }
        return request;
    }

    /** The output is never quoted, since it may hold a credential. */
    private Field credential(String output) {
        try {
            Field status = Field.root(Json.MAPPER.readTree(output)).get("status");
            if (status.get("token").isPresent() || status.get("clientKeyData").isPresent()) {
                return status;
            }
        } catch (JacksonException | InputException e) {
            throw fault("printed no ExecCredential");
        }
        throw fault("gave neither a token nor a key");
    }

    private InputException fault(String cause) {
        return new InputException("credential plugin " + Text.quoted(exec.getCommand()) + " " + cause);
    }
}
