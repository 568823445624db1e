package io.gpuusher.decision.message;

import com.google.common.collect.Sets;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.model.Container;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Syntax;
import java.util.Collections;
import java.util.List;

/** Phrases that several messages share. */
public final class Wording {
    public static final int LISTED = 6;
    public static final int ITEMS = 3;

    /** What a denial has room for after its findings. */
    public static final int REMEDY_LENGTH = 330;

    private Wording() {}

    public static String joined(List<String> items, String separator) {
        String shown = String.join(separator, items.subList(0, Math.min(ITEMS, items.size())));
        return items.size() > ITEMS ? shown + separator + (items.size() - ITEMS) + " more" : shown;
    }

    public static String requirement(Requirement requirement, Vocabulary vocabulary) {
        List<String> values = requirement.values().stream().map(Text::name).toList();
        if (vocabulary.canonical(requirement.key()).equals(Vocabulary.ZONE)) {
            if (requirement.isIn()) {
                return "zone " + joined(values, " or ");
            }
            if (requirement.operator().equals(Requirement.NOT_IN)) {
                return "a zone other than " + joined(values, " and ");
            }
        }
        if (requirement.isIn() && values.size() == 1) {
            return Text.name(Requirement.spelling(requirement.key())) + "=" + values.get(0);
        }
        return Text.name(Requirement.spelling(requirement.key())) + " " + Text.name(requirement.operator())
                + (values.isEmpty() ? "" : " [" + Text.list(values, ITEMS) + "]");
    }

    public static String resource(String name) {
        return name.startsWith(Vocabulary.DEVICE_CLASS)
                ? "DeviceClass " + Text.name(name.substring(Vocabulary.DEVICE_CLASS.length()))
                : Text.name(name);
    }

    /** The fields that ask for a resource. */
    public static String sources(Pod pod, String name) {
        List<String> paths = pod.containers().stream()
                .filter(container -> container.amount(name) > 0)
                .map(Container::path)
                .toList();
        if (paths.isEmpty() && pod.hasAny(Pod.SHARE_ANNOTATIONS) && Syntax.isExtendedResource(name)) {
            return "annotation "
                    + Collections.min(Sets.intersection(
                            Pod.SHARE_ANNOTATIONS, pod.annotations().keySet()));
        }
        return paths.isEmpty()
                ? pod.path() + (Syntax.isStandardResource(name) ? ".runtimeClassName" : ".resourceClaims")
                : Text.list(paths, 2);
    }

    public static String pools(List<String> pools) {
        return pools(pools, ITEMS);
    }

    public static String pools(List<String> pools, int shown) {
        List<String> named =
                pools.stream().filter(pool -> !pool.equals(Candidate.NO_POOL)).toList();
        String unlabelled = named.size() == pools.size() ? "" : "nodes with no pool label";
        return named.isEmpty()
                ? unlabelled
                : (named.size() == 1 ? "pool " : "pools ")
                        + Text.list(named, shown)
                        + (unlabelled.isEmpty() ? "" : " and " + unlabelled);
    }

    public static String resources(List<String> names, String separator) {
        return joined(names.stream().map(Wording::resource).toList(), separator);
    }
}
