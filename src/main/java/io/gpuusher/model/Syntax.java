package io.gpuusher.model;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The API server's rules for names and label values. */
public final class Syntax {
    /** A 253-character prefix, a slash and a 63-character name. */
    public static final int LONGEST_NAME = 317;

    private static final String NAME = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?";
    private static final String DNS_LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
    private static final Pattern VALUE = Pattern.compile("(" + NAME + ")?");
    private static final Pattern KEY = Pattern.compile("(" + DNS_LABEL + "(\\." + DNS_LABEL + ")*/)?" + NAME);
    private static final Pattern WORD = Pattern.compile("[a-z0-9]+");

    private Syntax() {}

    public static boolean isLabelKey(String text) {
        return text.length() <= LONGEST_NAME
                && text.indexOf('/') <= 253
                && KEY.matcher(text).matches();
    }

    public static boolean isLabelValue(String text) {
        return VALUE.matcher(text).matches();
    }

    public static boolean isStandardResource(String name) {
        return name.equals("cpu")
                || name.equals("memory")
                || name.equals("ephemeral-storage")
                || name.startsWith("hugepages-");
    }

    /** An extended resource must be whole, with its request equal to its limit. */
    public static boolean isExtendedResource(String name) {
        return name.contains("/")
                && !name.contains("kubernetes.io/")
                && !name.startsWith("requests.")
                && isLabelKey("requests." + name);
    }

    public static boolean isResourceName(String name) {
        return isExtendedResource(name)
                || (isLabelKey(name) && (isStandardResource(name) || name.contains("kubernetes.io/")));
    }

    /** The runs of letters and digits in a text, in lower case. */
    public static List<String> words(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(word -> word.group())
                .toList();
    }
}
