package io.gpuusher.availability;

import com.fasterxml.jackson.annotation.JsonValue;
import io.gpuusher.input.Text;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Why a pod is not running. docs/pending.md has an entry for each. */
public enum Cause {
    NONE("would start now"),
    NEVER("can never run"),
    MISSING_OBJECT("needs an object that does not exist"),
    SUSPENDED("is suspended"),
    GATED("is held by scheduling gates"),
    QUEUED("is waiting in a queue"),
    PODS_REFUSED("cannot make its pods"),
    PREEMPTING("is waiting for the pods that it preempts"),
    BUSY("is waiting for a free GPU"),
    FRAGMENTED("is waiting for enough GPUs on one node"),
    OTHER_RESOURCES("is waiting for room beside a free GPU"),
    POD_AFFINITY("is held up by pod affinity"),
    SPREAD("is held up by its spread"),
    HOST_PORT("is waiting for a host port"),
    NODE_UNAVAILABLE("is waiting for a node to take pods again"),
    DEVICE_FAULT("is waiting for a faulty device"),
    SCALING_UP("is waiting for a new node"),
    SCALE_UP_FAILING("needs a node that cannot be had now"),
    AT_MAXIMUM("needs a node, and its pools are at their maximum"),
    NOT_STARTING("is on a node, but not running"),
    UNKNOWN("is waiting, and gpu-usher cannot tell why");

    private final String headline;

    Cause(String headline) {
        this.headline = headline;
    }

    public static Optional<Cause> labelled(String label) {
        return Stream.of(values()).filter(cause -> cause.label().equals(label)).findFirst();
    }

    @JsonValue
    public String label() {
        return Text.label(this);
    }

    /** What follows an object's name. */
    public String headline() {
        return headline;
    }

    public Reason because(String message) {
        return new Reason(this, message);
    }

    /** Whether it is up to the nodes, so that other nodes would help. */
    public boolean isAboutNodes() {
        return !Set.of(NONE, MISSING_OBJECT, SUSPENDED, GATED, QUEUED, PODS_REFUSED, PREEMPTING)
                .contains(this);
    }
}
