package io.gpuusher.report.check;

import static java.util.Comparator.comparingLong;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.gpuusher.cluster.Cluster;
import io.gpuusher.cluster.ClusterFiles;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.report.Console;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The namespaces, claims and pools among the manifests, which may come after the pods that need them. Where files define one differently, as for
 * dev and prod, each file is judged with the definition that is nearest to it.
 */
public final class Companions {
    private record Definition(Input input, Field object) {}

    private final Cluster cluster;
    private final String namespace;

    /** By kind and name, the definitions of each that has several. */
    private final Map<String, List<Definition>> rivals = new LinkedHashMap<>();

    private Companions(Cluster cluster, String namespace) {
        this.cluster = cluster;
        this.namespace = namespace;
    }

    /** Adds them all to the cluster, and says which are defined twice. */
    public static Companions addTo(Cluster cluster, List<Input> inputs, String namespace, Console console) {
        Companions companions = new Companions(cluster, namespace);
        inputs.forEach(companions::read);
        companions.noteRivals(console);
        return companions;
    }

    private void noteRivals(Console console) {
        rivals.values()
                .removeIf(all -> all.stream()
                                .map(each -> each.object.node().toString())
                                .distinct()
                                .count()
                        < 2);
        rivals.forEach((name, all) -> console.err()
                .println("note: " + Text.line(name, 400) + " is defined differently in "
                        + Text.line(
                                Text.list(
                                        all.stream()
                                                .map(each -> each.input.name() + ":" + each.object.line())
                                                .toList(),
                                        3),
                                1000)
                        + "; each file is judged with the nearest"));
    }

    private void read(Input input) {
        try {
            if (!input.isKustomizePatch()) {
                input.objects(text -> cluster.kinds().anyMatch(text::contains), object -> {
                    if (cluster.keeps(object) && !object.get("kind").text().matches("ConfigMap|Pod")) {
                        rivals.computeIfAbsent(
                                        object.get("kind").text() + " " + WatchedKind.keyOf(object),
                                        unused -> new ArrayList<>())
                                .add(new Definition(input, object));
                    }
                    ClusterFiles.anticipate(cluster, object, namespace);
                });
            }
        } catch (InputException unreadable) {
            // The second reading reports it.
        }
    }

    /** Puts the definitions that are nearest to this file in force, and says whether there were any to choose from. Of equals, the last wins. */
    boolean turnTo(Input input) {
        rivals.values()
                .forEach(all -> ClusterFiles.anticipate(
                        cluster,
                        Collections.max(
                                        Lists.reverse(all),
                                        comparingLong(each -> sharedSteps(each.input.name(), input.name())))
                                .object,
                        namespace));
        return !rivals.isEmpty();
    }

    private static long sharedSteps(String one, String other) {
        return Streams.zip(
                        Streams.stream(Path.of(one).normalize()),
                        Streams.stream(Path.of(other).normalize()),
                        Path::equals)
                .takeWhile(same -> same)
                .count();
    }
}
