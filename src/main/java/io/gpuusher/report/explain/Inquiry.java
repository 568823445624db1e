package io.gpuusher.report.explain;

import static java.util.Comparator.comparing;

import com.google.common.base.Suppliers;
import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.WorkloadReader;
import io.gpuusher.availability.Cause;
import io.gpuusher.availability.PodsRefused;
import io.gpuusher.diagnosis.Diagnoser;
import io.gpuusher.diagnosis.Diagnosis;
import io.gpuusher.diagnosis.Forecast;
import io.gpuusher.diagnosis.State;
import io.gpuusher.diagnosis.WorkloadDiagnoser;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import io.gpuusher.kube.ApiException;
import io.gpuusher.report.ClusterReading;
import io.gpuusher.report.Console;
import io.gpuusher.report.InstalledWebhook;
import io.gpuusher.report.WorkloadObjects;
import io.gpuusher.report.check.Companions;
import io.gpuusher.report.check.Input;
import io.gpuusher.usage.ObjectRef;
import io.gpuusher.usage.Owners;
import io.gpuusher.usage.Usage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Answers {@code explain}'s questions from the cluster itself, or from the webhook and the monitor for someone who may not read it. */
public final class Inquiry {
    private final ClusterReading reading;
    private final Console console;
    private final Owners owners;
    private final Optional<InstalledWebhook> webhook;
    private final Supplier<Diagnoser> diagnoser = Suppliers.memoize(this::read);
    private final Set<String> unreadKinds = new HashSet<>();

    public Inquiry(ClusterReading reading, Console console) {
        this.reading = reading;
        this.console = console;
        owners = reading.owners();
        webhook = reading.installedWebhook(console);
    }

    private Diagnoser read() {
        Diagnoser made = new Diagnoser(reading.snapshot(console), reading.usage());
        if (reading.isSilentOnPods()) {
            console.err().println("note: the --cluster files hold no pods, so every node is taken to be empty");
        }
        return made;
    }

    private WorkloadDiagnoser workloads() {
        return new WorkloadDiagnoser(diagnoser.get(), owners, reading.time());
    }

    private Optional<Hearsay> hearsay() {
        return reading.api().map(api -> new Hearsay(api, owners, reading.time().orElseThrow()));
    }

    private boolean seesAllPods() {
        return webhook.isEmpty() && diagnoser.get().usage().knowsPods();
    }

    public ExplainReport stored(Review object) {
        Diagnosis found = webhook.map(installed -> Hearsay.byDryRun(object, installed))
                .orElseGet(() -> object.isPod()
                        ? diagnoser.get().ofPod(object)
                        : workloads().of(object));
        if (!seesAllPods()
                && !found.state().isHopeless()
                && found.state() != State.NO_ACCELERATOR
                && Set.of(Cause.UNKNOWN, Cause.GATED, Cause.NOT_STARTING)
                        .contains(found.main().cause())) {
            return ExplainReport.of(
                    object, hearsay().flatMap(events -> events.about(object)).orElse(found));
        }
        return ExplainReport.of(object, found);
    }

    /** The pods and workloads in some manifests, as if they were applied now. */
    public List<ExplainReport> manifests(List<Input> inputs, String namespace) {
        Companions.addTo(reading.cluster(), inputs, namespace, console);
        List<ExplainReport> reports = new ArrayList<>();
        for (Input input : inputs) {
            try {
                input.objects(text -> true, object -> {
                    Review review = Review.creating(object, namespace);
                    if (!WorkloadReader.read(review, object, reading.config())
                            .templates()
                            .isEmpty()) {
                        reports.add(ExplainReport.ofManifest(
                                review,
                                webhook.map(installed -> Hearsay.ofManifest(review, installed))
                                        .orElseGet(() -> new Forecast(diagnoser.get()).of(review))));
                    }
                });
            } catch (InputException e) {
                throw e.in(input.name());
            }
        }
        if (reports.isEmpty()) {
            throw new InputException("the input holds no pod and no workload");
        }
        return reports;
    }

    /**
     * Explains all that waits.
     *
     * @param namespace empty for all
     */
    public ExplainList everything(String namespace) {
        if (!seesAllPods()) {
            return new ExplainList(hearsay()
                    .orElseThrow(() -> new InputException("the snapshot holds no pods; make it with --pods"))
                    .in(namespace));
        }
        Usage usage = diagnoser.get().usage();
        WorkloadDiagnoser workloads = workloads();
        WorkloadObjects objects = reading.objects();
        Map<List<String>, ExplainReport> reports = new HashMap<>();
        for (WorkloadDiagnoser.Family family :
                workloads.waitingAmong(namespace.isEmpty() ? usage.everyPod() : usage.podsIn(namespace).stream())) {
            Diagnosis found = byOwner(family.namespace(), family.top(), objects, top -> workloads.of(family, top))
                    .orElseGet(() -> workloads.of(family));
            if (found.state() != State.NO_ACCELERATOR) {
                reports.put(
                        List.of(
                                family.namespace(),
                                family.top().kind(),
                                family.top().name()),
                        ExplainReport.of(
                                family.top().kind(),
                                family.namespace(),
                                family.top().name(),
                                found));
            }
        }
        withoutPods(usage)
                .filter(held -> namespace.isEmpty() || held.getKey().equals(namespace))
                .distinct()
                .forEach(held -> {
                    ObjectRef top = owners.top(held.getKey(), held.getValue());
                    List<String> key = List.of(held.getKey(), top.kind(), top.name());
                    if (!reports.containsKey(key)) {
                        byOwner(held.getKey(), top, objects, this::stored)
                                .filter(Inquiry::waits)
                                .ifPresent(report -> reports.put(key, report));
                    }
                });
        return new ExplainList(reports.values().stream()
                .sorted(comparing(ExplainReport::namespace)
                        .thenComparing(ExplainReport::kind)
                        .thenComparing(ExplainReport::name))
                .toList());
    }

    /** An owner that may not be read, or is malformed, costs only its own answer. Its waiting pods still get theirs. */
    private <T> Optional<T> byOwner(
            String namespace, ObjectRef top, WorkloadObjects objects, Function<Review, T> answer) {
        try {
            return objects.find(namespace, top).map(answer);
        } catch (ApiException | InputException e) {
            if (unreadKinds.add(top.kind())) {
                console.err()
                        .println("warning: a " + Text.name(top.kind())
                                + " cannot be read, so only its pods are explained: "
                                + Text.line(String.valueOf(e.getMessage()), 400));
            }
            return Optional.empty();
        }
    }

    private static boolean waits(ExplainReport report) {
        return report.state() != State.NO_ACCELERATOR
                && !Set.of(Cause.NONE, Cause.SUSPENDED)
                        .contains(report.diagnosis().main().cause());
    }

    /** The workloads that a queue holds or whose pods are refused, each with its namespace. */
    private static Stream<Map.Entry<String, ObjectRef>> withoutPods(Usage usage) {
        return Stream.concat(
                usage.queued().stream()
                        .filter(entry -> !entry.admitted())
                        .flatMap(entry -> entry.owners().stream()
                                .filter(owner -> !owner.kind().equals("Pod"))
                                .map(owner -> Map.entry(entry.namespace(), owner))),
                usage.events().values().stream()
                        .flatMap(List::stream)
                        .filter(PodsRefused::isShownBy)
                        .map(event -> Map.entry(event.namespace(), event.about())));
    }
}
