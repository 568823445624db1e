package io.gpuusher.decision.placement;

import com.google.common.base.CharMatcher;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.input.Text;
import io.gpuusher.model.PatchRecord;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Toleration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * What we would add to a pod.
 *
 * @param fromAnnotations selectors and affinity that say what its annotations ask for
 * @param inferredSelectors selectors on which all its candidates agree
 * @param configured what the administrator has asked for: a runtime class, preferences, and confinement
 * @param withdrawn selectors that an earlier pass added unasked, and that now stand in its way
 */
public record PodPatch(
        List<PodEdit.Rename> renames,
        List<Toleration> tolerations,
        List<Addition> fromAnnotations,
        Map<String, String> inferredSelectors,
        Map<String, String> withdrawn,
        List<Addition> configured) {
    public PodPatch(
            List<PodEdit.Rename> renames,
            List<Toleration> tolerations,
            List<Addition> fromAnnotations,
            Map<String, String> inferredSelectors) {
        this(renames, tolerations, fromAnnotations, inferredSelectors, Map.of(), List.of());
    }

    public static final PodPatch NONE = new PodPatch(List.of(), List.of(), List.of(), Map.of());

    /** Far above any real description. */
    private static final int DESCRIPTION_LENGTH = 4000;

    /**
     * The edits that serve one purpose, and a description of them.
     *
     * @param policy the version of the policy, if they confine the pod
     */
    public record Addition(List<PodEdit> edits, String description, String policy) {
        public Addition(List<PodEdit> edits, String description) {
            this(edits, description, "");
        }
    }

    public boolean isEmpty() {
        return renames.isEmpty()
                && tolerations.isEmpty()
                && fromAnnotations.isEmpty()
                && inferredSelectors.isEmpty()
                && withdrawn.isEmpty()
                && configured.isEmpty();
    }

    /** A pod that is about to be refused keeps its own selectors, so that the refusal speaks of what its author wrote. */
    public PodPatch withoutSelectors() {
        return new PodPatch(renames, tolerations, List.of(), Map.of(), withdrawn, List.of());
    }

    /** Without the selectors and preferences that we chose ourselves, which no pod needs in order to run. */
    public PodPatch essential() {
        return new PodPatch(
                renames,
                tolerations,
                fromAnnotations,
                Map.of(),
                withdrawn,
                configured.stream()
                        .filter(each -> !each.edits.stream().allMatch(PodEdit.AddPreference.class::isInstance))
                        .toList());
    }

    /** Without what the policy adds. */
    public PodPatch unconfined() {
        return new PodPatch(
                renames,
                tolerations,
                fromAnnotations,
                inferredSelectors,
                withdrawn,
                configured.stream().filter(each -> each.policy.isEmpty()).toList());
    }

    /** For a pod that was judged without these selectors of ours: those that still hold stay, and the others go. */
    public PodPatch reconsidering(Map<String, String> earlier) {
        if (earlier.isEmpty()) {
            return this;
        }
        Map<String, String> fresh = new LinkedHashMap<>(inferredSelectors);
        fresh.entrySet().removeAll(earlier.entrySet());
        Map<String, String> stale = new TreeMap<>(earlier);
        stale.entrySet().removeAll(inferredSelectors.entrySet());
        return new PodPatch(renames, tolerations, fromAnnotations, fresh, stale, configured);
    }

    public PodPatch and(List<Addition> more) {
        List<Addition> all = new ArrayList<>(configured);
        all.addAll(more);
        return new PodPatch(renames, tolerations, fromAnnotations, inferredSelectors, withdrawn, all);
    }

    /** The edits that say what the pod's author or administrator asked for, without those that we chose. */
    public List<PodEdit> written() {
        List<PodEdit> edits = editsOf(fromAnnotations);
        edits.addAll(editsOf(configured));
        return edits;
    }

    public static List<PodEdit> editsOf(List<Addition> written) {
        List<PodEdit> edits = new ArrayList<>();
        for (Addition each : written) {
            edits.addAll(each.edits);
        }
        return edits;
    }

    public List<PodEdit> edits(Pod pod) {
        if (isEmpty()) {
            return List.of();
        }
        List<PodEdit> edits = new ArrayList<>(renames);
        withdrawn.keySet().forEach(key -> edits.add(new PodEdit.SetSelector(key, null)));
        tolerations.forEach(toleration -> edits.add(new PodEdit.AddToleration(toleration)));
        edits.addAll(written());
        inferredSelectors.forEach((key, value) -> edits.add(new PodEdit.SetSelector(key, value)));
        PatchRecord record = pod.record().plus(edits, inferredSelectors.keySet(), policy());
        String description = descriptionAfter(pod.annotations().getOrDefault(Pod.PLACED, ""));
        edits.add(new PodEdit.SetAnnotation(Pod.PLACED, description.isEmpty() ? null : description));
        edits.add(description.isEmpty() ? new PodEdit.SetAnnotation(Pod.PATCH, null) : new PodEdit.SetRecord(record));
        return edits;
    }

    /** What an earlier pass has said, less what is withdrawn, and then what this one adds. */
    private String descriptionAfter(String earlier) {
        String kept = Text.line(earlier, DESCRIPTION_LENGTH) + "; ";
        for (Map.Entry<String, String> selector : withdrawn.entrySet()) {
            kept = kept.replace(inferred(selector.getKey(), selector.getValue()) + "; ", "");
        }
        return CharMatcher.anyOf("; ").trimFrom(kept + description());
    }

    private static String inferred(String key, String value) {
        return "selects " + key + "=" + value + " (all pools that fit have it)";
    }

    /** What is added, and why, in one line. */
    public String description() {
        StringJoiner description = new StringJoiner("; ");
        renamed().forEach((from, to) -> description.add("renamed " + Text.name(from) + " to " + to));
        if (!tolerations.isEmpty()) {
            StringJoiner tolerated = new StringJoiner(", ", "tolerates ", " (to reach its pools)");
            tolerations.forEach(toleration -> tolerated.add(toleration.toString()));
            description.add(tolerated.toString());
        }
        fromAnnotations.forEach(written -> description.add(written.description));
        configured.forEach(written -> description.add(written.description));
        inferredSelectors.forEach((key, value) -> description.add(inferred(key, value)));
        return Text.line(description.toString(), DESCRIPTION_LENGTH);
    }

    public List<Finding> renameNotices() {
        List<Finding> notices = new ArrayList<>();
        renamed()
                .forEach((from, to) -> notices.add(Finding.of(
                        Code.RENAMED, Text.name(from) + " was renamed to " + to + "; please update the manifest.")));
        return notices;
    }

    /** Each name once, however many containers have it. */
    private Map<String, String> renamed() {
        Map<String, String> names = new LinkedHashMap<>();
        renames.forEach(rename -> names.put(rename.from(), String.valueOf(rename.to())));
        return names;
    }

    /** The version of the policy under which it confines the pod; empty if it does not. */
    private String policy() {
        for (Addition each : configured) {
            if (!each.policy.isEmpty()) {
                return each.policy;
            }
        }
        return "";
    }
}
