package io.gpuusher.admission.json;

import io.gpuusher.config.CatalogFile;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.model.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds the pod specs in an object: a pod's own, a workload's template, or those inside a custom resource. */
public final class PodTemplates {
    private static final Set<String> WORKLOADS =
            Set.of("Deployment", "StatefulSet", "ReplicaSet", "ReplicationController", "DaemonSet", "Job", "CronJob");
    /** These groups put a single container beside the scheduling fields, under a name of their own, and let an enclosing mapping give those fields. */
    private static final Set<String> INLINE_CONTAINER_GROUPS = Set.of("argoproj.io", "serving.kserve.io");

    static final int TEMPLATES_JUDGED = 100;

    private PodTemplates() {}

    /** @param unreadable is told of what looks like a custom resource's pod spec, and cannot be read as one */
    static List<PodTemplate> of(Review review, Field object, Consumer<InputException> unreadable) {

        String kind = object.get("kind").text();
        if (review.isPod()) {
            boolean daemon = review.controller()
                    .filter(owner -> owner.get("kind").text().equals("DaemonSet"))
                    .isPresent();
            return List.of(template(object, review, daemon ? Pod.Placer.DAEMON_SET : placer(List.of(object)), false));
        }
        if (review.isBuiltIn()) {
            return WORKLOADS.contains(kind) ? List.of(workload(object, kind, review)) : List.of();
        }
        List<PodTemplate> templates = new ArrayList<>();
        search(object.get("spec"), object.emptied(), object.emptied(), review, templates, unreadable);
        return templates;
    }

    private static PodTemplate workload(Field object, String kind, Review review) {
        Field holder = kind.equals("CronJob") ? object.get("spec", "jobTemplate") : object;
        Field template = holder.get("spec", "template");
        boolean idle = object.get("spec", "replicas").number(1) == 0
                || object.get("spec", "suspend").flag()
                || holder.get("spec", "suspend").flag();
        PodTemplate read = template(
                template,
                review,
                kind.equals("DaemonSet") ? Pod.Placer.DAEMON_SET : placer(List.of(object, holder, template)),
                idle);
        // A StatefulSet gives each pod a claim of its own in place of the volume of that name.
        List<String> claimed = object.get("spec", "volumeClaimTemplates")
                .map(claim -> claim.get("metadata", "name").text());
        return new PodTemplate(
                read.pod().without(volume -> claimed.contains(volume.name())),
                read.metadata(),
                read.spec(),
                read.containers(),
                idle);
    }

    private static PodTemplate template(Field template, Review review, Pod.Placer placer, boolean advisory) {
        Field spec = template.get("spec");
        return PodReader.read(
                template.get("metadata"),
                spec,
                spec.emptied(),
                spec.get("containers").items(),
                review.namespace(),
                placer,
                advisory);
    }

    static Pod.Placer placer(List<Field> levels) {
        for (Field level : levels) {
            String manager = level.node().at("/spec/managedBy").asString("")
                    + level.node().at("/spec/runPolicy/managedBy").asString("");
            if (level.get("metadata", "labels", QueueReader.KUEUE_LABEL).isPresent()
                    || !(manager.isEmpty()
                            || CatalogFile.load().placers().operators().contains(manager))) {
                return Pod.Placer.QUEUE;
            }
        }
        return Pod.Placer.SCHEDULER;
    }

    /** @param outer the nearest enclosing mapping that says where its pods go */
    private static void search(
            Field field,
            Field metadata,
            Field outer,
            Review review,
            List<PodTemplate> templates,
            Consumer<InputException> unreadable) {
        if (templates.size() >= TEMPLATES_JUDGED || !field.node().isContainer()) {
            return;
        }
        if (field.node().isArray()) {
            field.items().forEach(item -> search(item, item.emptied(), outer, review, templates, unreadable));
            return;
        }
        boolean inline = INLINE_CONTAINER_GROUPS.contains(review.group());
        List<Field> apps =
                new ArrayList<>(hasContainers(field) ? field.get("containers").items() : List.of());
        if (inline) {
            field.members().stream().filter(PodTemplates::isContainer).forEach(apps::add);
        }
        if (apps.isEmpty()) {
            boolean places = inline
                    && Stream.of("nodeSelector", "affinity", "tolerations").anyMatch(field.node()::has);
            field.members()
                    .forEach(member -> search(
                            member, field.get("metadata"), places ? field : outer, review, templates, unreadable));
            return;
        }
        try {
            templates.add(PodReader.read(
                    field.get("metadata").or(metadata),
                    field,
                    outer,
                    apps,
                    review.namespace(),
                    placer(List.of(review.object())),
                    true));
        } catch (InputException notAPodSpec) {
            // A look-alike, or a template with placeholders for its numbers. Its pods are judged when they are made.
            unreadable.accept(notAPodSpec);
        }
        // A second pod spec inside the first, such as a KServe predictor's workers.
        field.members().stream()
                .filter(PodTemplates::hasContainers)
                .forEach(inner -> search(inner, inner.get("metadata"), outer, review, templates, unreadable));
    }

    private static boolean hasContainers(Field field) {
        return field.node().path("containers").isArray();
    }

    private static boolean isContainer(Field member) {
        JsonNode resources = member.node().path("resources");
        return resources.path("limits").isObject() || resources.path("requests").isObject();
    }

    /** The pods that an object is or describes; none for any other kind. */
    public static List<PodTemplate> of(Review review) {
        return of(review, review.object(), lookAlike -> {});
    }
}
