package io.gpuusher.input;

import java.util.Collection;
import java.util.Iterator;
import java.util.Locale;
import java.util.StringJoiner;

/** Makes other people's text safe to show in a message, a log line or a terminal. */
public final class Text {
    private static final int NAME_LENGTH = 100;

    private Text() {}

    /** One line of at most {@code limit} characters, with control and direction characters replaced. */
    public static String line(String text, int limit) {
        boolean cut = text.length() > limit;
        int end = cut ? limit - 3 : text.length();
        char[] replaced = null;
        for (int i = 0; i < end; i++) {
            if (!isPrintable(text.charAt(i))) {
                replaced = replaced == null ? text.substring(0, end).toCharArray() : replaced;
                replaced[i] = '?';
            }
        }
        String kept = replaced == null ? text.substring(0, end) : new String(replaced);
        return cut ? kept + "..." : kept;
    }

    public static String name(String text) {
        return line(text, NAME_LENGTH);
    }

    public static String quoted(String text) {
        return '"' + name(text) + '"';
    }

    /** The first {@code limit} items, and how many more there are. */
    public static String list(Collection<String> items, int limit) {
        StringJoiner shown = new StringJoiner(", ");
        Iterator<String> rest = items.iterator();
        for (int count = 0; count < limit && rest.hasNext(); count++) {
            shown.add(rest.next());
        }
        return items.size() > limit ? shown + " and " + (items.size() - limit) + " more" : shown.toString();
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

    private static boolean isPrintable(char c) {
        if (c >= ' ' && c < 0x7f) {
            return true;
        }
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
