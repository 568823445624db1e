package io.gpuusher.config;

import io.gpuusher.input.Documents;
import io.gpuusher.input.InputException;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows a configuration file by its content, which also sees the kubelet swap a symbolic link. */
public final class ConfigFile {
    private static final Logger LOG = LoggerFactory.getLogger(ConfigFile.class);

    private final Path file;
    private volatile Config config;
    private volatile long reloads;
    private volatile long failures;
    private volatile boolean valid = true;
    private String applied;
    private String lastSeen;

    /** Fails with every fault listed if the file is bad to begin with. */
    public ConfigFile(Path file) {
        this.file = file;
        applied = ConfigReader.text(file);
        lastSeen = applied;
        config = ConfigReader.parse(applied, file.toString());
    }

    public Config current() {
        return config;
    }

    public long reloads() {
        return reloads;
    }

    public long failures() {
        return failures;
    }

    /** False while the file holds an edit that was refused. */
    public boolean isValid() {
        return valid;
    }

    /** Applies a change once it has been seen twice, so that a half-written file is never taken for the configuration. */
    public synchronized void poll() {
        String text;
        InputException unreadable = null;
        try {
            text = ConfigReader.text(file);
        } catch (InputException e) {
            unreadable = e;
            text = "\0" + e.reason();
        }
        boolean settled = text.equals(lastSeen);
        lastSeen = text;
        if (!settled || text.equals(applied)) {
            return;
        }
        applied = text;
        if (unreadable != null) {
            refuse(unreadable);
            return;
        }
        try {
            Config next = ConfigReader.parse(text, file.toString());
            // A file that was cut short must not pass for "no policy".
            if (!Documents.single(text).isPresent()) {
                throw new InputException("is empty; write {} for the defaults").in(file.toString());
            }
            config = next;
            valid = true;
            reloads++;
            LOG.atInfo()
                    .addKeyValue("file", file)
                    .addKeyValue("hash", config.hash())
                    .log("configuration reloaded");
        } catch (InputException e) {
            refuse(e);
        }
    }

    private synchronized void refuse(InputException fault) {
        valid = false;
        failures++;
        LOG.atError().addKeyValue("cause", fault.reason()).log("configuration refused; keeping the last good one");
    }
}
