package io.gpuusher.inventory.candidate;

/**
 * Where a candidate comes from.
 *
 * @param label the spelling in metrics and reports
 */
public record Source(Strength strength, String label) implements Comparable<Source> {
    public static final Source NODE = new Source(Strength.NODE, "node");
    public static final Source DECLARED = new Source(Strength.DECLARED, "declared");
    public static final Source REMEMBERED = new Source(Strength.REMEMBERED, "remembered");
    public static final Source KARPENTER = new Source(Strength.PROVISIONER, "karpenter");
    public static final Source UNSEEN = new Source(Strength.HINT, "unseen");

    /** How much a source knows, most first. */
    public enum Strength {
        NODE,
        DECLARED,
        REMEMBERED,
        PROVISIONER,
        HINT
    }

    @Override
    public int compareTo(Source other) {
        return strength == other.strength ? label.compareTo(other.label) : strength.compareTo(other.strength);
    }
}
