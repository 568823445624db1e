package io.gpuusher.admission.json;

import io.gpuusher.config.ApiTypes;
import io.gpuusher.config.Config;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import java.util.Optional;
import java.util.Set;

/**
 * An admission request, with only the fields that we use.
 *
 * @param unread the fault that kept the object from being read, all but its name
 *
 */
public record Review(
        String uid,
        String operation,
        String subResource,
        String namespace,
        String user,
        boolean dryRun,
        Field object,
        Field oldObject,
        Optional<InputException> unread) {
    static final Set<String> BUILT_IN_GROUPS = Set.of("", "apps", "batch");

    /** An object from a file or a listing, as if it were being created. */
    public static Review creating(Field object, String defaultNamespace) {
        String namespace = object.get("metadata", "namespace").text(defaultNamespace);
        return new Review("", "CREATE", "", namespace, "", true, object, object.emptied(), Optional.empty());
    }

    public String kind() {
        return object.get("kind").text();
    }

    public Field metadata() {
        return object.get("metadata");
    }

    /** The object's name; or the prefix of the one that it will be given. */
    public String name() {
        return metadata().get("name").text(metadata().get("generateName").text());
    }

    public String group() {
        return ApiTypes.group(object);
    }

    public boolean isCreation() {
        return operation.equals("CREATE");
    }

    public boolean isPod() {
        return kind().equals("Pod") && group().isEmpty();
    }

    public boolean isMirror() {
        return metadata().get("annotations", "kubernetes.io/config.mirror").isPresent();
    }

    public boolean isBuiltIn() {
        return BUILT_IN_GROUPS.contains(group());
    }

    /** The reference to the controller that owns the object, if one does. */
    public Optional<Field> controller() {
        for (Field owner : metadata().get("ownerReferences").items()) {
            if (owner.get("controller").flag()) {
                return Optional.of(owner);
            }
        }
        return Optional.empty();
    }

    /** Whether one of these field managers has written to the object. */
    public boolean isManagedBy(Set<String> managers) {
        return metadata().get("managedFields").items().stream()
                .anyMatch(entry -> managers.contains(entry.get("manager").text()));
    }

    /** A stored object has no user, and is taken at its word. */
    public boolean isFromANode() {
        return user.startsWith("system:node:") || uid.isEmpty();
    }

    /** Whether its controller is of a kind that we know, and so was judged in its place. */
    public boolean hasJudgedOwner(Config config) {
        return controller()
                .flatMap(owner -> config.workloadKind(
                        ApiTypes.group(owner), owner.get("kind").text()))
                .isPresent();
    }
}
