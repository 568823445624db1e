package io.gpuusher.decision.placement;

import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Warning;
import io.gpuusher.input.Text;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Toleration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * What we would add to a pod.
 *
 * @param asked selectors and affinity that say what its annotations ask for
 * @param agreed selectors on which all its candidates agree
 */
public record Placement(
        List<PodEdit.Rename> renames, List<Toleration> tolerations, List<Written> asked, Map<String, String> agreed) {
    public static final Placement NONE = new Placement(List.of(), List.of(), List.of(), Map.of());

    private static final int ACCOUNT_LENGTH = 600;

    /** The edits that write one annotation, and an account of them. */
    public record Written(List<PodEdit> edits, String account) {}

    public boolean isEmpty() {
        return renames.isEmpty() && tolerations.isEmpty() && asked.isEmpty() && agreed.isEmpty();
    }

    /** A pod that is about to be refused keeps its own selectors, so that the refusal speaks of what its author wrote. */
    public Placement withoutSelectors() {
        return new Placement(renames, tolerations, List.of(), Map.of());
    }

    public List<PodEdit> edits(Pod pod) {
        if (isEmpty()) {
            return List.of();
        }
        List<PodEdit> edits = new ArrayList<>(renames);
        tolerations.forEach(toleration -> edits.add(new PodEdit.AddToleration(toleration)));
        asked.forEach(written -> edits.addAll(written.edits));
        agreed.forEach((key, value) -> edits.add(new PodEdit.SetSelector(key, value)));
        String earlier = pod.annotations().getOrDefault(Pod.PLACED, "");
        edits.add(new PodEdit.SetAnnotation(
                Pod.PLACED, earlier.isEmpty() ? account() : Text.line(earlier + "; " + account(), ACCOUNT_LENGTH)));
        return edits;
    }

    /** What is added, and why, in one line. */
    public String account() {
        StringJoiner account = new StringJoiner("; ");
        renamed().forEach((from, to) -> account.add("renamed " + Text.name(from) + " to " + to));
        if (!tolerations.isEmpty()) {
            account.add("tolerates "
                    + Text.list(tolerations.stream().map(Toleration::toString).toList(), 5) + " (to reach its pools)");
        }
        asked.forEach(written -> account.add(written.account));
        agreed.forEach((key, value) -> account.add("selects " + key + "=" + value + " (all pools that fit have it)"));
        return Text.line(account.toString(), ACCOUNT_LENGTH);
    }

    public List<Warning> renameWarnings() {
        List<Warning> warnings = new ArrayList<>();
        renamed()
                .forEach((from, to) -> warnings.add(Code.RENAMED.warn(
                        Text.name(from) + " was renamed to " + to + "; please update the manifest.")));
        return warnings;
    }

    /** Each name once, however many containers have it. */
    private Map<String, String> renamed() {
        Map<String, String> names = new LinkedHashMap<>();
        renames.forEach(rename -> names.put(rename.from(), String.valueOf(rename.to())));
        return names;
    }
}
