package io.gpuusher.report.check;

import io.gpuusher.input.InputException;
import io.gpuusher.report.Report;
import java.util.List;

/** What is known only once every manifest has been read. */
public record Totals(List<InputError> errors, List<Unjudged> unjudged, Summary summary) {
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

    public int exitStatus(boolean failOnWarning) {
        return !errors.isEmpty()
                ? Report.BAD_INPUT
                : summary.denied > 0 || (failOnWarning && (summary.warned > 0 || isEmpty()))
                        ? Report.DENIED
                        : Report.OK;
    }
}
