package io.gpuusher.admission.json;

import com.google.common.cache.CacheBuilder;
import io.gpuusher.config.ApiTypes;
import io.gpuusher.config.CatalogFile;
import io.gpuusher.config.Config;
import io.gpuusher.config.WorkloadKind;
import io.gpuusher.input.Field;
import io.gpuusher.input.Projection;
import io.gpuusher.model.Pod;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The fields of an object that a judgement may read. The webhooks and every command keep these and no others, so all see the same. */
public final class JudgedFields {
    private static final String MARKS =
            String.join(" ", CatalogFile.load().placers().releaseMarks());

    /** With the labels to keep. */
    private static final String METADATA_WITH =
            "metadata(name generateName namespace uid deletionTimestamp managedFields(manager) ownerReferences %s "
                    + "annotations(gpu* kubernetes.io/config.mirror kueue.x-k8s.io/job-min-parallelism "
                    + String.join(" ", Pod.FOREIGN_ANNOTATIONS) + " " + QueueReader.VOLCANO_ANNOTATION + " " + MARKS
                    + "))";

    private static final String METADATA = METADATA_WITH.formatted(
            "labels(" + String.join(" ", QueueReader.KUEUE_LABEL, QueueReader.PREBUILT_LABEL, QueueReader.KAI_LABEL)
                    + " gpu-usher/* " + MARKS + ")");

    private static final String POD_SPEC =
            "containers(resources) initContainers(resources restartPolicy) resources overhead nodeSelector nodeName schedulerName runtimeClassName "
                    + "affinity(nodeAffinity podAffinity(" + PodReader.PREFERRED_AFFINITY + "(weight)) podAntiAffinity("
                    + PodReader.PREFERRED_AFFINITY + "(weight))) tolerations schedulingGates resourceClaims managedBy "
                    + "volumes(name persistentVolumeClaim ephemeral(volumeClaimTemplate(spec(storageClassName) metadata(annotations("
                    + ApiTypes.BETA_STORAGE_CLASS + ")))))";

    private static final String TEMPLATE = "template(" + METADATA_WITH.formatted("labels") + " spec(" + POD_SPEC
            + " priorityClassName topologySpreadConstraints affinity(podAntiAffinity(" + PodReader.REQUIRED_AFFINITY
            + "))))";
    private static final String JOB = "suspend managedBy parallelism completions completionMode scheduling " + TEMPLATE;

    private static final String BUILT_IN = "apiVersion kind " + METADATA + " spec(" + POD_SPEC
            + " replicas strategy updateStrategy ordinals volumeClaimTemplates(metadata(name)) " + JOB + " jobTemplate("
            + METADATA + " spec(" + JOB + ")))";

    private static final String CONTAINER_ENV = "containers(env) initContainers(env) ephemeralContainers(env)";
    private static final String ENV = " spec(" + CONTAINER_ENV + " template(spec(" + CONTAINER_ENV
            + ")) jobTemplate(spec(template(spec(" + CONTAINER_ENV + ")))))";

    private static final Projection CUSTOM = Projection.of("apiVersion kind spec " + METADATA);

    private static final Map<Config, JudgedFields> BY_CONFIG =
            CacheBuilder.newBuilder().weakKeys().<Config, JudgedFields>build().asMap();

    private final Projection builtIn;
    private final Map<List<String>, Projection> byKind = new HashMap<>();

    private JudgedFields(Config config) {
        // The containers' env is kept only for the guard that reads it.
        builtIn =
                Projection.of(config.policy().guards().visibleDevices().mode().isPresent() ? BUILT_IN + ENV : BUILT_IN);
        for (WorkloadKind kind : config.workloadKinds()) {
            Projection fields = of(kind.group(), "");
            for (List<String> path : kind.paths().toList()) {
                fields = fields.plus(path);
            }
            byKind.put(List.of(kind.group(), kind.kind()), fields);
        }
    }

    public static JudgedFields under(Config config) {
        return BY_CONFIG.computeIfAbsent(config, JudgedFields::new);
    }

    public Projection of(String group, String kind) {
        return byKind.getOrDefault(List.of(group, kind), Review.BUILT_IN_GROUPS.contains(group) ? builtIn : CUSTOM);
    }

    /** What the webhook would have kept of an object from a file. */
    public Review keptOf(Review whole) {
        return Review.creating(
                Field.root(of(whole.group(), whole.kind()).apply(whole.object().node())), whole.namespace());
    }
}
