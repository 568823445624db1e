package io.gpuusher.diagnosis;

import static java.util.stream.Collectors.joining;

import io.gpuusher.admission.Outcome;
import io.gpuusher.availability.Cause;
import io.gpuusher.availability.Reason;
import io.gpuusher.decision.Trace;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Severity;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Why one pod or workload is not running.
 *
 * @param code admission's, if it would refuse or warn of it for good; else empty
 * @param causes at least one, the main one first
 * @param notes admission's other warnings, one to a line
 */
public record Diagnosis(
        State state,
        String code,
        List<Reason> causes,
        String notes,
        Outlook outlook,
        List<Alternative> alternatives,
        Optional<Trace> trace) {
    public static Diagnosis of(State state, Reason reason) {
        return of(state, "", List.of(reason));
    }

    public static Diagnosis of(Reason reason) {
        return of(State.of(reason.cause()), reason);
    }

    public static Diagnosis of(State state, String code, List<Reason> causes) {
        return new Diagnosis(state, code, causes, "", Outlook.NONE, List.of(), Optional.empty());
    }

    /** What keeps an object from ever running, if anything does. A breach of what is only on trial does not. */
    public static Optional<Diagnosis> ofFault(Outcome outcome, Predicate<Code.Check> enforced) {
        return outcome.findings().stream()
                .filter(finding -> finding.isBreach()
                        ? enforced.test(finding.code().check())
                        : finding.severity().meansNever() || finding.severity() == Severity.STALL)
                .findFirst()
                .map(finding -> of(
                        finding.code().usualSeverity() == Severity.STALL
                                ? State.STUCK
                                : finding.isBreach() ? State.NOT_PERMITTED : State.NEVER,
                        finding.code().name(),
                        List.of(Cause.NEVER.because(outcome.message()))));
    }

    public Reason main() {
        return causes.get(0);
    }

    /** What follows the object's name. */
    public String headline() {
        return state.headline(main().cause());
    }

    /** All its causes and notes. */
    public String message() {
        return (causes.stream().map(Reason::message).collect(joining("\n")) + "\n" + notes).strip();
    }

    public Diagnosis withNotes(String others) {
        return new Diagnosis(state, code, causes, others, outlook, alternatives, trace);
    }

    public Diagnosis withAlternatives(List<Alternative> others) {
        return new Diagnosis(state, code, causes, notes, outlook, others, trace);
    }

    Diagnosis with(Outlook other) {
        return new Diagnosis(state, code, causes, notes, other, alternatives, trace);
    }

    Diagnosis with(Optional<Trace> other) {
        return new Diagnosis(state, code, causes, notes, outlook, alternatives, other);
    }

    /** With another main cause, and the old one after it. */
    Diagnosis ledBy(Reason first) {
        return new Diagnosis(
                state.isHopeless() ? state : State.of(first.cause()),
                code,
                Stream.concat(Stream.of(first), causes.stream().filter(other -> other.cause() != Cause.NONE))
                        .toList(),
                notes,
                outlook,
                alternatives,
                trace);
    }

    /** With its main cause in other words. */
    public Diagnosis reworded(UnaryOperator<String> change) {
        return new Diagnosis(
                state,
                code,
                Stream.concat(
                                Stream.of(main().cause().because(change.apply(main().message()))),
                                causes.stream().skip(1))
                        .toList(),
                notes,
                outlook,
                alternatives,
                trace);
    }

    Diagnosis as(State other) {
        return new Diagnosis(other, code, causes, notes, outlook, alternatives, trace);
    }
}
