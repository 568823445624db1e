package io.gpuusher.usage;

import io.gpuusher.input.Field;
import io.gpuusher.input.Interner;
import io.gpuusher.input.Text;
import io.gpuusher.model.Syntax;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** An object in a known namespace: an owner, or what an Event is about. */
public record ObjectRef(String apiVersion, String kind, String name, String uid) {
    public static ObjectRef read(Field reference) {
        UnaryOperator<String> text = key -> Text.line(reference.get(key).text(), Syntax.LONGEST_NAME);
        return Interner.copy(
                new ObjectRef(text.apply("apiVersion"), text.apply("kind"), text.apply("name"), text.apply("uid")));
    }

    public static ObjectRef to(Field object) {
        return new ObjectRef(
                object.get("apiVersion").text(),
                object.get("kind").text(),
                object.get("metadata", "name").text(),
                object.get("metadata", "uid").text());
    }

    /** The controller that owns an object, if one does. */
    public static Optional<ObjectRef> ownerOf(Field object) {
        return object.get("metadata", "ownerReferences").items().stream()
                .filter(owner -> owner.get("controller").flag())
                .findFirst()
                .map(ObjectRef::read);
    }

    /** Whether both name the same object, and not two that had the same name in turn. */
    public boolean isSameAs(ObjectRef other) {
        return kind.equals(other.kind)
                && name.equals(other.name)
                && (uid.isEmpty() || other.uid.isEmpty() || uid.equals(other.uid));
    }
}
