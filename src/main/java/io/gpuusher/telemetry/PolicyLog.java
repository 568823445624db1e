package io.gpuusher.telemetry;

import io.gpuusher.policy.PolicyNotes;
import io.gpuusher.inventory.Snapshot;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each note on the policy once, when it becomes true. */
public final class PolicyLog {
    private static final Logger LOG = LoggerFactory.getLogger(PolicyLog.class);
    private List<String> logged = List.of();

    public void update(Snapshot snapshot) {
        List<String> notes = snapshot.config().policy().hasRules() ? PolicyNotes.of(snapshot) : List.of();
        notes.stream()
                .filter(note -> !logged.contains(note))
                .forEach(note -> LOG.atWarn().addKeyValue("cause", note).log("the policy needs a look"));
        logged = notes;
    }
}
