package io.gpuusher.admission.json;

import io.gpuusher.config.WorkloadKind;
import io.gpuusher.inventory.quota.SchedulerQueue;
import io.gpuusher.model.Workload;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads which queue a workload or a pod goes into, at Kueue, Volcano or KAI. */
public final class QueueReader {
    static final String KUEUE_LABEL = "kueue.x-k8s.io/queue-name";
    static final String KAI_LABEL = "kai.scheduler/queue";
    public static final String VOLCANO_ANNOTATION = "scheduling.volcano.sh/queue-name";

    /** Kueue compares such an object with a Workload that exists already, so it must stay as it is. */
    static final String PREBUILT_LABEL = "kueue.x-k8s.io/prebuilt-workload-name";

    private QueueReader() {}

    /** A label on the pod template alone queues the pods one by one. */
    static Optional<Workload.Queue> kueue(JsonNode object, WorkloadKind.Queueing queueing) {
        if (queueing == WorkloadKind.Queueing.NONE
                || object.at("/metadata/labels").has(PREBUILT_LABEL)) {
            return Optional.empty();
        }
        boolean makesJobs = object.path("spec").has("jobTemplate");
        JsonNode job = makesJobs ? object.at("/spec/jobTemplate") : object;
        Workload.QueuedUnit held = queueing == WorkloadKind.Queueing.PODS
                ? Workload.QueuedUnit.PODS
                : makesJobs ? Workload.QueuedUnit.JOBS : Workload.QueuedUnit.OBJECT;
        return first(Stream.of(object, job)
                        .map(each -> each.at("/metadata/labels").path(KUEUE_LABEL)))
                .map(name -> new Workload.Queue(name, true, held))
                .or(() -> first(Stream.of(
                                job.at("/spec/template/metadata/labels").path(KUEUE_LABEL)))
                        .map(name -> new Workload.Queue(name, true, Workload.QueuedUnit.PODS)))
                .or(() -> Optional.of(new Workload.Queue("default", false, held))
                        .filter(unnamed -> queueing == WorkloadKind.Queueing.DEFAULT));
    }

    /** As {@code scheduler/name}; empty if it names none, or its pods go to another scheduler. */
    static String atScheduler(Review review, JsonNode object, PodTemplate template) {
        List<JsonNode> metadata =
                List.of(object.path("metadata"), template.metadata().node());
        String scheduler = review.group().equals("batch.volcano.sh")
                ? SchedulerQueue.VOLCANO
                : template.pod().scheduling().schedulerName();
        Stream<JsonNode> names = switch (scheduler) {
            case SchedulerQueue.VOLCANO ->
                Stream.concat(
                        Stream.of(object.at("/spec/queue"), object.at("/spec/runPolicy/schedulingPolicy/queue")),
                        metadata.stream().map(each -> each.path("annotations").path(VOLCANO_ANNOTATION)));
            case SchedulerQueue.KAI ->
                metadata.stream().map(each -> each.path("labels").path(KAI_LABEL));
            default -> Stream.empty();
        };
        return first(names).map(name -> scheduler + "/" + name).orElse("");
    }

    private static Optional<String> first(Stream<JsonNode> names) {
        return names.map(name -> name.asString(""))
                .filter(name -> !name.isEmpty())
                .findFirst();
    }
}
