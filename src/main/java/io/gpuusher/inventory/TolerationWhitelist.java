package io.gpuusher.inventory;

import io.gpuusher.model.Taint;
import io.gpuusher.model.Toleration;
import java.util.List;

/** The tolerations that the PodTolerationRestriction plugin lets a namespace's pods have. With no entries, all. */
public record TolerationWhitelist(List<Entry> entries) {
    public static final TolerationWhitelist ALL = new TolerationWhitelist(List.of());

    /** One that is timed allows only tolerations that are timed too, which ours never are. */
    public record Entry(Toleration allowed, boolean timed) {
        boolean covers(Toleration added) {
            boolean exists = allowed.operator().equals(Toleration.EXISTS);
            return (allowed.key().equals(added.key()) || (allowed.key().isEmpty() && exists))
                    && (allowed.effect().isEmpty() || allowed.effect().equals(added.effect()))
                    && !(timed && allowed.effect().equals(Taint.NO_EXECUTE))
                    && (exists
                            || (added.operator().equals(Toleration.EQUAL)
                                    && allowed.value().equals(added.value())));
        }
    }

    public boolean allows(Toleration added) {
        return entries.isEmpty() || entries.stream().anyMatch(entry -> entry.covers(added));
    }
}
