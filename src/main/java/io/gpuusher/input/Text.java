package io.gpuusher.input;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;

/** Makes other people's text safe to show in a message, a log line or a terminal. */
public final class Text {
    private static final int NAME_LENGTH = 100;

    private Text() {}

    /** One line of at most {@code limit} characters, with control and direction characters replaced. */
    public static String line(String text, int limit) {
        boolean cut = text.length() > limit;
        char[] kept = text.substring(0, cut ? limit - 3 : text.length()).toCharArray();
        for (int i = 0; i < kept.length; i++) {
            kept[i] = isPrintable(kept[i]) ? kept[i] : '?';
        }
        return new String(kept) + (cut ? "..." : "");
    }

    public static String name(String text) {
        return line(text, NAME_LENGTH);
    }

    public static String quoted(String text) {
        return '"' + name(text) + '"';
    }

    /** The first {@code limit} items, and how many more there are. */
    public static String list(Collection<String> items, int limit) {
        String shown = items.stream().limit(limit).collect(Collectors.joining(", "));
        return items.size() > limit ? shown + " and " + (items.size() - limit) + " more" : shown;
    }

    public static String names(Collection<String> names, int limit) {
        return list(names.stream().map(Text::name).toList(), limit);
    }

    /** How a constant is spelt in configuration, metrics and reports. */
    public static String label(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    public static boolean isPrintable(char c) {

        return switch (Character.getType(c)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }
}
