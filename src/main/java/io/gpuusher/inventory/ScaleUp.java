package io.gpuusher.inventory;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Source;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/**
 * Whether a pool can grow just now, in one zone or in all.
 *
 * @param pool its name, or that of the object that makes its nodes
 * @param zone empty for all
 * @param room how many more nodes it may have, if that is known
 * @param code the cloud's or the provisioner's own word for a failure; empty if there is none
 * @param since when a failure began, as Kubernetes writes times; empty if unknown
 */
public record ScaleUp(String pool, String zone, Standing state, OptionalLong room, String code, String since) {
    private static final Pattern TIME = Pattern.compile("[-\\d]{10}T(\\d\\d:\\d\\d):[\\d.]+Z");

    public enum Standing {
        POSSIBLE,
        IN_PROGRESS,
        FAILING,
        AT_MAXIMUM
    }

    /** The timestamp is as Kubernetes writes it. */
    public static ScaleUp failing(String pool, String zone, String code, String timestamp) {
        return new ScaleUp(
                pool,
                zone,
                Standing.FAILING,
                OptionalLong.empty(),
                Text.line(code, 120),
                TIME.matcher(timestamp).matches() ? timestamp : "");
    }

    public static ScaleUp of(String pool, Standing state) {
        return new ScaleUp(pool, "", state, OptionalLong.empty(), "", "");
    }

    public ScaleUp withRoom(long nodes) {
        return new ScaleUp(pool, zone, state, OptionalLong.of(nodes), code, since);
    }

    /** The name under which a candidate's scale-ups are kept. */
    public static String poolOf(Candidate candidate, Vocabulary vocabulary) {
        return candidate.source().strength() == Source.Strength.PROVISIONER
                ? candidate.name()
                : candidate.pool(vocabulary);
    }

    public boolean isIn(String otherZone) {
        return zone.isEmpty() || otherZone.isEmpty() || zone.equals(otherZone);
    }

    /** Such as " since 09:12 UTC: RESOURCE_POOL_EXHAUSTED in us-central1-a". */
    public String failure() {
        return failure(zone, code, since);
    }

    public static String failure(String zone, String code, String since) {
        return (since.isEmpty() ? "" : TIME.matcher(since).replaceFirst(" since $1 UTC")) + ": "
                + (code.isEmpty() ? "no reason is given" : code) + (zone.isEmpty() ? "" : " in " + zone);
    }
}
