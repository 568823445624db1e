package io.gpuusher.diagnosis;

import com.fasterxml.jackson.annotation.JsonValue;
import io.gpuusher.availability.Cause;
import io.gpuusher.input.Text;

/** Where an object stands, as {@code explain} reports it. The causes say more. */
public enum State {
    NEVER("can never run"),
    NOT_PERMITTED("asks for what the policy does not permit"),
    STUCK("has pods that fit one by one, but will get stuck"),
    NO_KNOWN_POOL("fits no pool that gpu-usher knows"),
    NO_ACCELERATOR("asks for no accelerator"),
    WOULD_START("would start now"),
    WAITING_FOR_GPU(""),
    WAITING_FOR_NODE(""),
    GATED(""),
    WAITING(""),
    UNKNOWN(""),
    SCHEDULED("");

    private final String words;

    State(String words) {
        this.words = words;
    }

    /** For an object that can run. */
    public static State of(Cause cause) {
        return switch (cause) {
            case BUSY, FRAGMENTED -> WAITING_FOR_GPU;
            case NODE_UNAVAILABLE, DEVICE_FAULT, SCALING_UP, SCALE_UP_FAILING, AT_MAXIMUM -> WAITING_FOR_NODE;
            case SUSPENDED, GATED, QUEUED -> GATED;
            case NOT_STARTING -> SCHEDULED;
            case UNKNOWN -> UNKNOWN;
            case NONE,
                    NEVER,
                    MISSING_OBJECT,
                    PODS_REFUSED,
                    PREEMPTING,
                    OTHER_RESOURCES,
                    POD_AFFINITY,
                    SPREAD,
                    HOST_PORT -> WAITING;
        };
    }

    @JsonValue
    public String label() {
        return Text.label(this);
    }

    /** Whether it cannot or may not run as it is, however long it waits. */
    public boolean isHopeless() {
        return this == NEVER || this == NOT_PERMITTED || this == STUCK;
    }

    /** What follows an object's name. */
    String headline(Cause main) {
        if (!words.isEmpty()) {
            return words;
        }
        if (this == SCHEDULED && main == Cause.NONE) {
            return "is already scheduled";
        }
        return main == Cause.NEVER ? "lacks gpu-usher's patch" : main.headline();
    }
}
