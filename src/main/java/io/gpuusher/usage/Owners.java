package io.gpuusher.usage;

import java.util.Optional;
import java.util.stream.Stream;

/** Says who controls an object, such as the Deployment of a ReplicaSet. */
@FunctionalInterface
public interface Owners {
    /** More than any real chain has, which also ends a cycle. */
    int LONGEST_CHAIN = 8;

    /** Absent if no one does, or we cannot tell. */
    Optional<ObjectRef> of(String namespace, ObjectRef object);

    /** The object, its controller, and so on. Each is looked up only when it is reached. */
    default Stream<ObjectRef> chain(String namespace, ObjectRef object) {
        return Stream.iterate(Optional.of(object), Optional::isPresent, last -> of(namespace, last.orElseThrow()))
                .limit(LONGEST_CHAIN)
                .map(Optional::orElseThrow);
    }

    default ObjectRef top(String namespace, ObjectRef object) {
        return chain(namespace, object).reduce(object, (lower, higher) -> higher);
    }
}
