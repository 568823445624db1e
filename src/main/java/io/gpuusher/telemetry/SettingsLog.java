package io.gpuusher.telemetry;

import com.google.common.collect.Sets;
import io.gpuusher.config.Mode;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.policy.PolicyNotes;
import io.gpuusher.policy.UnknownNames;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs what an administrator should know about the policy and the cluster's settings: each note once, when it becomes true. */
public final class SettingsLog {
    private static final Logger LOG = LoggerFactory.getLogger(SettingsLog.class);
    private static final int NAMESPACES_NAMED = 20;

    private record Note(String message, String cause) {}

    private Set<Note> logged = Set.of();
    private volatile int unknownNames;

    /** How many pools and models the policy names that nothing else knows of. */
    public int unknownNames() {
        return unknownNames;
    }

    /**
     * Logs each note that is new.
     *
     * @param foreignStatuses the namespaces outside {@code autoscalerNamespaces} whose autoscaler status counts
     */
    public void update(Snapshot snapshot, List<String> foreignStatuses) {
        Set<Note> notes = new LinkedHashSet<>();
        boolean hasRules = snapshot.config().policy().hasRules();
        if (hasRules) {
            PolicyNotes.of(snapshot).forEach(note -> notes.add(new Note("the policy needs a look", note)));
        }
        unknownNames = hasRules && snapshot.inventory().blindSpots().isEmpty()
                ? UnknownNames.in(snapshot).size()
                : 0;
        snapshot.inventory().namespaces().entrySet().stream()
                .filter(each -> !each.getValue().mode().isEmpty()
                        && Mode.of(each.getValue().mode()).isEmpty())
                .limit(NAMESPACES_NAMED)
                .forEach(each -> notes.add(new Note(
                        "a mode label is ignored",
                        "namespace " + each.getKey() + " has gpu-usher/mode="
                                + Text.name(each.getValue().mode()) + "; use enforce, warn or audit")));
        foreignStatuses.forEach(namespace -> notes.add(new Note(
                "an autoscaler status outside autoscalerNamespaces adds doubt",
                "it is in namespace " + namespace + "; list that namespace, or delete the ConfigMap")));
        Sets.difference(notes, logged)
                .forEach(note -> LOG.atWarn().addKeyValue("cause", note.cause).log(note.message));
        logged = notes;
    }
}
