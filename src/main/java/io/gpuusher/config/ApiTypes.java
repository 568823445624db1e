package io.gpuusher.config;

import io.gpuusher.input.Field;
import io.gpuusher.model.Container;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Taint;
import io.gpuusher.model.Term;
import io.gpuusher.model.Toleration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads the Kubernetes API's common shapes, which pods and cluster objects share. */
public final class ApiTypes {
    public static final String BETA_STORAGE_CLASS = "volume.beta.kubernetes.io/storage-class";

    private ApiTypes() {}

    /** Of a volume, a claim or a claim's template. The old annotation outranks the field. */
    public static String storageClass(Field object) {
        return object.get("metadata", "annotations", BETA_STORAGE_CLASS)
                .or(object.get("spec", "storageClassName"))
                .text();
    }

    public static Toleration toleration(Field field) {
        return new Toleration(
                field.get("key").text(),
                field.get("operator").text(Toleration.EQUAL),
                field.get("value").text(),
                field.get("effect").text());
    }

    public static Map<String, Long> amounts(Field resources) {
        Map<String, Long> amounts = new LinkedHashMap<>();
        for (Field resource : resources.members()) {
            amounts.put(
                    resource.key(),
                    Quantity.parse(resource.text("0"))
                            .orElseThrow(() -> resource.notAllowed("a quantity such as 1, 500m or 16Gi")));
        }
        return amounts;
    }

    public static List<Taint> taints(Field taints) {
        return taints.map(taint -> new Taint(
                taint.get("key").text().intern(),
                taint.get("value").text(),
                taint.get("effect").text().intern()));
    }

    public static Requirement requirement(Field field) {
        return new Requirement(
                field.get("key").text(),
                field.get("operator").text(),
                field.get("values").texts());
    }

    /** A pod's terms, which may also name nodes. */
    public static List<Term> terms(Field nodeSelector) {
        return terms(nodeSelector, term -> term.get("matchFields").items());
    }

    /** A volume's terms, of which the scheduler ignores what they say of a node's name. */
    public static List<Term> volumeTerms(Field nodeSelector) {
        return terms(nodeSelector, term -> List.of());
    }

    private static List<Term> terms(Field nodeSelector, Function<Field, List<Field>> byName) {
        return nodeSelector.get("nodeSelectorTerms").map(term -> {
            List<Requirement> requirements =
                    new ArrayList<>(term.get("matchExpressions").map(ApiTypes::requirement));
            byName.apply(term)
                    .forEach(field -> requirements.add(requirement(field).withKey(Requirement.NODE_NAME)));
            return new Term(List.copyOf(requirements));
        });
    }

    /** A label selector, as requirements that must all hold. */
    public static List<Requirement> selector(Field selector) {
        return Stream.concat(
                        selector.get("matchLabels").members().stream()
                                .map(label -> Requirement.in(label.key(), label.text())),
                        selector.get("matchExpressions").map(ApiTypes::requirement).stream())
                .toList();
    }

    /** An object's API group; empty for the core one. */
    public static String group(Field object) {
        String apiVersion = object.get("apiVersion").text();
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    }

    /** The condition of this type in an object's status; absent if it has none. */
    public static Field condition(Field object, String type) {
        return conditionAmong(object.get("status", "conditions"), type);
    }

    public static Field conditionAmong(Field conditions, String type) {
        return conditions.items().stream()
                .filter(condition -> condition.get("type").text().equals(type))
                .findFirst()
                .orElse(conditions.emptied());
    }

    /** The places in a pod spec that ask for resources, each with its role. The apps are its containers, which some custom resources keep elsewhere. */
    public static List<Map.Entry<Field, Container.Role>> resourcePlaces(Field spec, List<Field> apps) {
        List<Map.Entry<Field, Container.Role>> places = new ArrayList<>();
        apps.forEach(app -> places.add(Map.entry(app.get("resources"), Container.Role.APP)));
        for (Field init : spec.get("initContainers").items()) {
            places.add(Map.entry(
                    init.get("resources"),
                    init.get("restartPolicy").text().equals("Always") ? Container.Role.SIDECAR : Container.Role.INIT));
        }
        places.add(Map.entry(spec.get("resources"), Container.Role.POD_LEVEL));
        places.add(Map.entry(spec.get("overhead"), Container.Role.OVERHEAD));
        places.removeIf(place -> !place.getKey().isPresent());
        return places;
    }

    public static Container container(Field resources, Container.Role role) {
        return role == Container.Role.OVERHEAD
                ? new Container(resources.path(), role, amounts(resources), Map.of())
                : new Container(
                        resources.path(), role, amounts(resources.get("requests")), amounts(resources.get("limits")));
    }
}
