package io.gpuusher.kube;

import io.gpuusher.input.Text;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/** A request that the API server refused or did not answer. */
public final class ApiException extends RuntimeException {
    private static final Pattern RBAC = Pattern.compile(
            "cannot (\\w+) resource \"(.+?)\" in API group \"(.*?)\" (at the cluster scope|in the namespace \".+?\")");

    private final int status;
    private final Duration retryAfter;

    ApiException(int status, String message, Duration retryAfter) {
        super(message, null, false, false);
        this.status = status;
        this.retryAfter = retryAfter;
    }

    static ApiException unanswered(Throwable fault) {
        Throwable cause = fault;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String words =
                cause instanceof TimeoutException || cause.getMessage() == null ? "timed out" : cause.getMessage();
        return new ApiException(0, "no answer from the API server: " + Text.line(words, 200), Duration.ZERO);
    }

    /** The HTTP status; 0 if there was no answer. */
    public int status() {
        return status;
    }

    public boolean isConflict() {
        return status == 409;
    }

    boolean isThrottled() {
        return status == 429;
    }

    public boolean isForbidden() {
        return status == 403;
    }

    /** The right that RBAC found missing, such as "list nodes at the cluster scope". */
    public static Optional<String> missingRight(String refusal) {
        return RBAC.matcher(refusal)
                .results()
                .findFirst()
                .map(found ->
                        found.group(1) + " " + found.group(2) + (found.group(3).isEmpty() ? "" : "." + found.group(3))
                                + " " + found.group(4).replace("\"", ""));
    }

    Duration retryAfter() {
        return retryAfter;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
