package io.gpuusher.admission.json;

import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.model.Container;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Toleration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads one pod spec into the decision's terms. */
final class PodReader {
    static final String REQUIRED_AFFINITY = "requiredDuringSchedulingIgnoredDuringExecution";

    private static final List<String> ANNOTATIONS =
            List.of(Pod.POOL, Pod.ACCELERATOR, Pod.ZONE, Pod.INJECT, Pod.PLACED);

    private final List<Container> containers = new ArrayList<>();
    private final List<Field> places = new ArrayList<>();

    private PodReader() {}

    /** @param apps the containers, which some custom resources keep outside {@code containers} */
    static PodTemplate read(
            Field metadata, Field spec, List<Field> apps, String namespace, Pod.Placer placer, boolean advisory) {
        PodReader reader = new PodReader();
        apps.forEach(app -> reader.add(app.get("resources"), Container.Role.APP));
        for (Field init : spec.get("initContainers").items()) {
            reader.add(
                    init.get("resources"),
                    init.get("restartPolicy").text().equals("Always") ? Container.Role.SIDECAR : Container.Role.INIT);
        }
        reader.add(spec.get("resources"), Container.Role.POD_LEVEL);
        reader.add(spec.get("overhead"), Container.Role.OVERHEAD);
        Pod.Scheduling scheduling = new Pod.Scheduling(
                spec.get("nodeSelector").textMap(),
                ApiTypes.terms(spec.get("affinity", "nodeAffinity", REQUIRED_AFFINITY), true),
                spec.get("tolerations").map(PodReader::toleration),
                spec.get("nodeName").text());
        boolean gated = placer == Pod.Placer.SCHEDULER
                && !spec.get("schedulingGates").items().isEmpty();
        Pod pod = new Pod(
                namespace,
                spec.path(),
                annotations(metadata),
                List.copyOf(reader.containers),
                scheduling,
                volumes(spec),
                spec.get("resourceClaims").map(claim -> deviceClaim(claim, namespace)),
                gated ? Pod.Placer.QUEUE : placer);
        return new PodTemplate(pod, metadata, spec, List.copyOf(reader.places), advisory);
    }

    private void add(Field resources, Container.Role role) {
        if (resources.isPresent()) {
            places.add(resources);
            containers.add(
                    role == Container.Role.OVERHEAD
                            ? new Container(resources.path(), role, ApiTypes.amounts(resources), Map.of())
                            : new Container(
                                    resources.path(),
                                    role,
                                    ApiTypes.amounts(resources.get("requests")),
                                    ApiTypes.amounts(resources.get("limits"))));
        }
    }

    private static Map<String, String> annotations(Field metadata) {
        Field all = metadata.get("annotations");
        Map<String, String> ours = new HashMap<>();
        for (String key : ANNOTATIONS) {
            if (all.get(key).isPresent()) {
                ours.put(key, all.get(key).text());
            }
        }
        return ours;
    }

    private static Toleration toleration(Field field) {
        return new Toleration(
                field.get("key").text(),
                field.get("operator").text(Toleration.EQUAL),
                field.get("value").text(),
                field.get("effect").text());
    }

    private static List<Pod.Volume> volumes(Field spec) {
        List<Pod.Volume> volumes = new ArrayList<>();
        for (Field volume : spec.get("volumes").items()) {
            String claim = volume.get("persistentVolumeClaim", "claimName").text();
            String storageClass = volume.get("ephemeral", "volumeClaimTemplate", "spec", "storageClassName")
                    .text();
            if (!claim.isEmpty() || !storageClass.isEmpty()) {
                volumes.add(new Pod.Volume(volume.get("name").text(), claim, storageClass));
            }
        }
        return volumes;
    }

    private static String deviceClaim(Field claim, String namespace) {
        Field template = claim.get("resourceClaimTemplateName");
        return template.isPresent()
                ? "ResourceClaimTemplate/" + namespace + "/" + template.text()
                : "ResourceClaim/" + namespace + "/"
                        + claim.get("resourceClaimName").text();
    }
}
