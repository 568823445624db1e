package io.gpuusher.admission.json;

import io.gpuusher.model.PatchRecord;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code gpu-usher/placed} in the words of 0.1 and 0.2, for the pods that those stored: they have no other record. */
final class PlacedReader {
    private static final Pattern SELECTOR = Pattern.compile("selects ([^= ]+)=([^ |]*) \\((.*)\\)");
    private static final Pattern RENAME = Pattern.compile("renamed (\\S+) to (\\S+)");
    private static final Pattern TOLERATIONS = Pattern.compile("tolerates (.*) \\(to reach its pools\\)");
    private static final Pattern KEY = Pattern.compile(" ([^ =!]+)!?=");

    private PlacedReader() {}

    static PatchRecord read(String placed) {
        PatchRecord record = new PatchRecord(
                new TreeMap<>(), new TreeSet<>(), new TreeMap<>(), new TreeSet<>(), new TreeSet<>(), "");
        for (String phrase : placed.split("; ", 100)) {
            ifMatches(RENAME, phrase, rename -> record.renames().put(rename.group(1), rename.group(2)));
            ifMatches(
                    TOLERATIONS,
                    phrase,
                    list -> record.tolerations().addAll(List.of(list.group(1).split(", "))));
            ifMatches(SELECTOR, phrase, selector -> {
                record.nodeSelector().put(selector.group(1), selector.group(2));
                if (selector.group(3).equals("all pools that fit have it")) {
                    record.inferredKeys().add(selector.group(1));
                }
            });
            if (phrase.startsWith("selects ")) {
                KEY.matcher(phrase)
                        .results()
                        .forEach(key -> record.affinityKeys().add(key.group(1)));
            }
        }
        return record;
    }

    private static void ifMatches(Pattern form, String phrase, Consumer<Matcher> use) {
        Matcher matcher = form.matcher(phrase);
        if (matcher.matches()) {
            use.accept(matcher);
        }
    }
}
