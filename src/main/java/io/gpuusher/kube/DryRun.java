package io.gpuusher.kube;

import io.gpuusher.input.Field;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The API server's answer to a creation that it does not carry out.
 *
 * @param refusal in its own words; empty if it would create the object, or has one of that name already
 * @param annotations those that the object would get
 */
public record DryRun(int status, String refusal, List<String> warnings, Map<String, String> annotations) {
    private static final Pattern WARNING = Pattern.compile("299 - \"(.*)\"");

    static DryRun of(int status, List<String> headers, Field answer) {
        List<String> warnings = headers.stream()
                .flatMap(header -> WARNING.matcher(header).results())
                .map(found -> found.group(1).replaceAll("\\\\(.)", "$1"))
                .toList();
        // Admission comes before the conflict of names.
        return new DryRun(
                status,
                status < 300 || status == 409 ? "" : answer.get("message").text("HTTP " + status),
                warnings,
                answer.get("metadata", "annotations").textMap());
    }
}
