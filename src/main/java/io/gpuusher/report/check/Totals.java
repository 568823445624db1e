package io.gpuusher.report.check;

import io.gpuusher.decision.message.Code;
import io.gpuusher.input.InputException;
import io.gpuusher.report.Report;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** What is known only once every manifest has been read. */
public record Totals(List<InputError> errors, List<Unjudged> unjudged, Summary summary, Set<Code> codes) {
    public record InputError(String file, int line, String message) {
        @Override
        public String toString() {
            return new InputException(message, line).in(file).reason();
        }
    }

    public record Summary(int checked, int allowed, int warned, int denied, int skipped, int unreadable) {}

    /** Whether there was no object at all, as when the command before a pipe has failed. */
    public boolean isEmpty() {
        return summary.checked + summary.skipped + summary.unreadable == 0;
    }

    /**
     * The exit status of the whole check.
     *
     * @param failingCodes those that fail the check, however they are ruled on
     */
    public int exitStatus(boolean failOnWarning, Set<Code> failingCodes) {
        if (!errors.isEmpty()) {
            return Report.BAD_INPUT;
        }
        return summary.denied > 0
                        || (failOnWarning && (summary.warned > 0 || isEmpty()))
                        || !Collections.disjoint(codes, failingCodes)
                ? Report.DENIED
                : Report.OK;
    }
}
