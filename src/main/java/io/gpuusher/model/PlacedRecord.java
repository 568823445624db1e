package io.gpuusher.model;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the annotation {@code gpu-usher/placed}, which is the only record of what was added to a pod. Version 0.1 wrote the same phrases. */
public record PlacedRecord(List<String> phrases) {
    public static final String UNASKED = " (all pools that fit have it)";
    private static final Pattern SELECTOR = Pattern.compile("selects ([^= ]+)=([^ |]*) \\(.*");
    private static final Pattern RENAME = Pattern.compile("renamed (\\S+) to (\\S+)");
    private static final Pattern KEY = Pattern.compile("([^ =!]+)!?=");

    public static PlacedRecord of(Pod pod) {
        String text = pod.annotations().getOrDefault(Pod.PLACED, "");
        return new PlacedRecord(text.isEmpty() ? List.of() : List.of(text.split("; ", 100)));
    }

    public static String unasked(String key, String value) {
        return "selects " + key + "=" + value + UNASKED;
    }

    public Map<String, String> unaskedSelectors() {
        return pairs(SELECTOR, phrases.stream().filter(phrase -> phrase.endsWith(UNASKED)));
    }

    public Map<String, String> selectors() {
        return pairs(SELECTOR, phrases.stream());
    }

    public Map<String, String> renames() {
        return pairs(RENAME, phrases.stream());
    }

    private static Map<String, String> pairs(Pattern form, Stream<String> phrases) {
        return phrases.map(form::matcher)
                .filter(Matcher::matches)
                .collect(Collectors.toMap(
                        pair -> pair.group(1), pair -> pair.group(2), (first, second) -> second, TreeMap::new));
    }

    public boolean added(Toleration toleration) {
        return phrases.stream()
                .filter(phrase -> phrase.startsWith("tolerates "))
                .anyMatch(phrase -> List.of(phrase.split(",? ")).contains(toleration.toString()));
    }

    /** The label keys that were written into its selector or its required affinity. */
    public Set<String> selectedKeys() {
        return phrases.stream()
                .filter(phrase -> phrase.startsWith("selects "))
                .flatMap(phrase -> KEY.matcher(phrase).results())
                .map(key -> key.group(1))
                .collect(Collectors.toSet());
    }
}
