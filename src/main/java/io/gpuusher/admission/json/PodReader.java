package io.gpuusher.admission.json;

import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.model.Container;
import io.gpuusher.model.Pod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads one pod spec into the decision's terms. */
final class PodReader {
    static final String PREFERRED_AFFINITY = "preferredDuringSchedulingIgnoredDuringExecution";
    static final String REQUIRED_AFFINITY = "requiredDuringSchedulingIgnoredDuringExecution";

    /** Ours, and the ways in which people misspell our prefix. */
    private static final Pattern OURS = Pattern.compile("gpu[-_.]?usher(\\.\\w+)?[/.].*", Pattern.DOTALL);

    private PodReader() {}

    /**
     * @param outer a mapping whose selector, affinity and tolerations hold where the spec has none
     * @param apps the containers, which some custom resources keep outside {@code containers}
     */
    static PodTemplate read(
            Field metadata,
            Field spec,
            Field outer,
            List<Field> apps,
            String namespace,
            Pod.Placer placer,
            boolean advisory) {
        List<Container> containers = new ArrayList<>();
        List<Field> places = new ArrayList<>();
        for (Map.Entry<Field, Container.Role> place : ApiTypes.resourcePlaces(spec, apps)) {
            places.add(place.getKey());
            containers.add(ApiTypes.container(place.getKey(), place.getValue()));
        }
        Pod.Scheduling scheduling = new Pod.Scheduling(
                spec.get("nodeSelector").or(outer.get("nodeSelector")).textMap(),
                ApiTypes.terms(spec.get("affinity").or(outer.get("affinity")).get("nodeAffinity", REQUIRED_AFFINITY)),
                spec.get("tolerations").or(outer.get("tolerations")).map(ApiTypes::toleration),
                spec.get("nodeName").text(),
                spec.get("schedulerName").text("default-scheduler"),
                spec.get("runtimeClassName").text(),
                hasPreferences(spec));
        boolean gated = placer == Pod.Placer.SCHEDULER
                && !spec.get("schedulingGates").items().isEmpty();
        Map<String, String> annotations = annotations(metadata.get("annotations"));
        Pod pod = new Pod(
                namespace,
                spec.path(),
                annotations,
                List.copyOf(containers),
                scheduling,
                volumes(spec),
                spec.get("resourceClaims").map(claim -> deviceClaim(claim, namespace)),
                gated ? Pod.Placer.QUEUE : placer,
                PatchRecords.read(annotations));
        return new PodTemplate(pod, metadata, spec, List.copyOf(places), advisory);
    }

    private static boolean hasPreferences(Field spec) {
        for (Field kind : spec.get("affinity").members()) {
            if (!kind.get(PREFERRED_AFFINITY).items().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private static Map<String, String> annotations(Field map) {
        Map<String, String> kept = new HashMap<>();
        for (Field entry : map.members()) {
            if (entry.isPresent()
                    && (Pod.FOREIGN_ANNOTATIONS.contains(entry.key())
                            || (entry.key().startsWith("gpu")
                                    && OURS.matcher(entry.key()).matches()))) {
                kept.put(entry.key(), entry.text());
            }
        }
        return kept;
    }

    private static List<Pod.Volume> volumes(Field spec) {
        List<Pod.Volume> volumes = new ArrayList<>();
        for (Field volume : spec.get("volumes").items()) {
            String claim = volume.get("persistentVolumeClaim", "claimName").text();
            String storageClass = ApiTypes.storageClass(volume.get("ephemeral", "volumeClaimTemplate"));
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
