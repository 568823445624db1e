package io.gpuusher.cluster;

import io.gpuusher.cluster.dra.ClaimJudge;
import io.gpuusher.cluster.dra.DeviceClaims;
import io.gpuusher.cluster.dra.DeviceClasses;
import io.gpuusher.cluster.dra.DeviceTaintRule;
import io.gpuusher.cluster.dra.DeviceTracker;
import io.gpuusher.cluster.dra.Slice;
import io.gpuusher.cluster.node.Node;
import io.gpuusher.input.Memo;
import io.gpuusher.inventory.device.Claims;
import io.gpuusher.inventory.device.DeviceClaim;
import io.gpuusher.inventory.index.CandidateIndex;
import java.util.List;
import java.util.Map;

/** Works out what DRA adds: first the devices of each node, and once the nodes are indexed, where each claim fits. */
final class DeviceBuilder {
    /** @param equipped the nodes, with what their slices add */
    record Nodes(
            List<Node> equipped,
            List<DeviceClasses.DeviceClass> unpublished,
            DeviceTracker tracker,
            List<Slice> slices) {}

    private record Joining(DeviceTracker tracker, List<Node> nodes, List<Slice> slices, List<DeviceTaintRule> rules) {
        Nodes joined() {
            List<Slice> tainted = DeviceTaintRule.applyAll(rules, slices);
            return new Nodes(tracker.update(nodes, tainted), tracker.unpublished(), tracker, tainted);
        }
    }

    private record ClaimObjects(Map<String, DeviceClaim> claims, Map<String, DeviceClaim> templates) {
        Map<String, DeviceClaim> byReference() {
            return DeviceClaims.byReference(claims, templates);
        }
    }

    /** @param round goes up while the judge has work left */
    private record Judging(
            ClaimJudge judge, Map<String, DeviceClaim> claims, Nodes nodes, CandidateIndex index, int round) {
        Claims judged() {
            return judge.judge(claims, nodes.tracker, index);
        }
    }

    private final Memo<DeviceClasses, DeviceTracker> tracker = new Memo<>(DeviceTracker::new);
    private final Memo<Joining, Nodes> joined = new Memo<>(Joining::joined);
    private final Memo<ClaimObjects, Map<String, DeviceClaim>> references = new Memo<>(ClaimObjects::byReference);
    private final Memo<VocabularyBuilder.Terms, ClaimJudge> judge =
            new Memo<>(names -> new ClaimJudge(names.deviceClasses(), names.vocabulary()));
    private final Memo<Judging, Claims> judged = new Memo<>(Judging::judged);

    Nodes nodes(Cluster cluster, DeviceClasses classes) {
        return joined.get(new Joining(
                tracker.get(classes),
                cluster.sorted(Node.KIND),
                cluster.sorted(Slice.KIND),
                cluster.sorted(DeviceTaintRule.KIND)));
    }

    Claims claims(Cluster cluster, VocabularyBuilder.Terms names, Nodes nodes, CandidateIndex index) {
        Map<String, DeviceClaim> claims = references.get(
                new ClaimObjects(cluster.facts(DeviceClaims.CLAIMS), cluster.facts(DeviceClaims.TEMPLATES)));
        return judged.get(new Judging(
                judge.get(names), claims, nodes, index, judge.get(names).unfinishedRounds()));
    }

    /** Whether every claim has been evaluated, so that another build would add nothing. */
    boolean isFinished(VocabularyBuilder.Terms names) {
        return judge.get(names).isFinished();
    }
}
