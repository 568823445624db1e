package io.gpuusher.cluster;

import io.gpuusher.config.Config;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import io.gpuusher.kube.OurObjects;
import io.gpuusher.kube.WatchedKind;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The configuration of an installed webhook, which the commands use when given none. */
public final class InstalledConfig {
    private static final String KEY = "config.yaml";

    static final WatchedKind<String> KIND =
            WatchedKind.ofOurConfigMaps("metadata(labels) data(" + KEY + ")", InstalledConfig::read);

    private InstalledConfig() {}

    private static Optional<String> read(Field map) {
        boolean ours = map.get("metadata", "labels", OurObjects.LABEL).text().equals(OurObjects.NAME);
        return Optional.of(map.get("data", KEY))
                .filter(text -> ours && text.isPresent())
                .map(Field::text);
    }

    public static Optional<Config> in(Cluster cluster) {
        SortedMap<String, String> found = new TreeMap<>(cluster.facts(KIND));
        if (found.size() > 1) {
            throw new InputException("found several configurations, in ConfigMaps " + Text.names(found.keySet(), 5)
                    + "; give one with --config");
        }
        return found.entrySet().stream()
                .findFirst()
                .map(map -> ConfigReader.parse(map.getValue(), "ConfigMap " + map.getKey()));
    }
}
