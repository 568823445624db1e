package io.gpuusher.admission.json;

import io.gpuusher.config.Config;
import io.gpuusher.config.Formula;
import io.gpuusher.config.WorkloadKind;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads an object as pod sets with counts, by its kind's row. */
public final class WorkloadReader {

    /** The templates, and the workload that they make up. Of an unknown kind we know the first alone. */
    public record Reading(List<PodTemplate> templates, Optional<Workload> workload) {
        public static final Reading NOTHING = new Reading(List.of(), Optional.empty());
    }

    private final Review review;
    private final Field object;
    private final boolean enforcing;
    private final List<PodTemplate> templates;
    private final List<Workload.PodSet> sets = new ArrayList<>();

    private final Consumer<InputException> unreadable;

    private WorkloadReader(Review review, Field object, Config config, Consumer<InputException> unreadable) {
        this.unreadable = unreadable;
        this.review = review;
        this.object = object;
        enforcing = !review.isBuiltIn()
                && config.customResources() == Config.CustomResources.ENFORCE
                && Stream.of("/spec/suspend", "/spec/runPolicy/suspend")
                        .noneMatch(path -> object.node().at(path).asString("").equals("true"));
        templates = new ArrayList<>(PodTemplates.of(review, object, unreadable));
    }

    /** The object is the review's new one or its old one. */
    public static Reading read(Review review, Field object, Config config) {
        return read(review, object, config, placeholder -> {});
    }

    /** For a manifest: a placeholder for a number is a fault, in any kind whose pods we count. Argo's workflows have such placeholders by design. */
    public static Reading readRendered(Review review, Config config) {
        boolean counted = config.workloadKind(review.group(), review.kind())
                .filter(kind -> !kind.podSets().isEmpty())
                .isPresent();
        return read(review, review.object(), config, placeholder -> {
            if (counted) {
                throw placeholder;
            }
        });
    }

    private static Reading read(Review review, Field object, Config config, Consumer<InputException> unreadable) {
        if (review.isPod()) {
            return new Reading(PodTemplates.of(review, object, unreadable), Optional.empty());
        }
        WorkloadReader reader = new WorkloadReader(review, object, config, unreadable);
        Optional<Workload> workload =
                config.workloadKind(review.group(), review.kind()).map(reader::workload);
        return new Reading(List.copyOf(reader.templates), workload);
    }

    /** A pod, as a workload of one. */
    public static Workload single(Review review, PodTemplate template) {
        Pod pod = template.pod();
        JsonNode object = review.object().node();
        return new Workload(
                "Pod",
                pod.namespace(),
                List.of(new Workload.PodSet(pod, 1, 1, 1, false, "", List.of())),
                0,
                false,
                false,
                false,
                QueueReader.kueue(object, WorkloadKind.Queueing.PODS),
                QueueReader.atScheduler(review, object, template));
    }

    private Workload workload(WorkloadKind kind) {
        Optional<Workload.Queue> queue = QueueReader.kueue(object.node(), kind.queue());
        long queuedAtOnce =
                queue.filter(each -> each.held() == Workload.QueuedUnit.PODS).isPresent() ? 1 : Long.MAX_VALUE;
        for (WorkloadKind.PodSetRow row : kind.podSets()) {
            below(object, row.at())
                    .limit(PodTemplates.TEMPLATES_JUDGED)
                    .forEach(place -> add(row, place, queuedAtOnce));
        }
        JsonNode root = object.node();
        long needed = sets.stream().mapToLong(Workload.PodSet::minCount).sum();
        long minCount = kind.minCount()
                .map(formula -> formula.value(root, root).orElse(needed))
                .orElse(needed);
        return new Workload(
                kind.kind(),
                review.namespace(),
                List.copyOf(sets),
                Math.max(0, needed - Math.max(1, minCount)),
                kind.enforced().holds(root, root),
                kind.elsewhere().holds(root, root),
                kind.rollsOut() && surges(root.at("/spec/strategy"), needed),
                queue,
                templates.isEmpty() ? "" : QueueReader.atScheduler(review, root, templates.get(0)));
    }

    private void add(WorkloadKind.PodSetRow row, Field place, long queuedAtOnce) {
        ToLongFunction<Formula> number = formula ->
                Math.max(0, formula.value(object.node(), place.node()).orElse(1));
        long count = number.applyAsLong(row.count());
        below(place, row.path())
                .findFirst()
                .flatMap(found -> template(row, place, found))
                .ifPresent(template -> {
                    templates.remove(template);
                    templates.add(enforcing && count > 0 ? template.enforceable() : template);
                    sets.add(new Workload.PodSet(
                            template.pod(),
                            count,
                            Math.min(count, number.applyAsLong(row.minCount())),
                            Math.min(Math.min(count, queuedAtOnce), number.applyAsLong(row.queued())),
                            row.alone().holds(object.node(), place.node()),
                            template.spec().node().path("priorityClassName").asString(""),
                            SpreadReader.read(template)));
                });
    }

    private Optional<PodTemplate> template(WorkloadKind.PodSetRow row, Field place, Field found) {
        if (row.form() == WorkloadKind.Form.SPEC) {
            return templates.stream()
                    .filter(each -> each.pod().path().equals(found.path()))
                    .findFirst();
        }
        List<Field> placements = Stream.concat(
                        row.placement().stream()
                                .flatMap(path ->
                                        path.fromObject() ? below(object, path.steps()) : below(place, path.steps())),
                        Stream.of(place))
                .filter(each -> each.node().isObject())
                .toList();
        return Outlines.read(row.form(), place, found, placements, review, unreadable);
    }

    /** The places that these steps lead to. A custom resource may have any shape, so the wrong one leads nowhere. */
    private static Stream<Field> below(Field start, List<String> steps) {
        Stream<Field> places = Stream.of(start);
        for (String step : steps) {
            places = places.flatMap(place -> (place.node().isArray()
                                    ? place.items()
                                    : place.node().isObject() ? place.members() : List.<Field>of())
                            .stream())
                    .filter(child -> child.isPresent() && isNamedBy(step, child));
        }
        return places;
    }

    /** A percentage of unavailable pods is rounded down; and with no surge allowed, one pod may always be unavailable. */
    private static boolean surges(JsonNode strategy, long replicas) {
        String unavailable = strategy.at("/rollingUpdate/maxUnavailable").asString("25%");
        boolean noneUnavailable = unavailable.equals("0")
                || (unavailable.matches("\\d{1,3}%") && Long.parseLong(unavailable.replace("%", "")) * replicas < 100);
        return !strategy.path("type").asString("").equals("Recreate")
                && noneUnavailable
                && !strategy.at("/rollingUpdate/maxSurge").asString("").matches("0%?");
    }

    /** A step is a key, {@code *} for any, or {@code key=value} for the items that have that anywhere within them. */
    private static boolean isNamedBy(String step, Field child) {
        String[] sought = step.split("=", 2);
        return sought.length == 2
                ? child.node().findValues(sought[0]).stream()
                        .anyMatch(value -> value.asString("").equals(sought[1]))
                : step.equals("*") || step.equals(child.key());
    }
}
