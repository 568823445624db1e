package io.gpuusher.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Term;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.Yaml;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class VolumesTest {
    @Test
    void aSpareVolumeOnEveryNodeIsOneTermForEachZoneAndIsMatchedOnce() {
        List<JsonNode> objects = new ArrayList<>(List.of(Yaml.parse("""
            {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: local}, volumeBindingMode: WaitForFirstConsumer,
             allowedTopologies: [{matchLabelExpressions: [{key: rack, values: [none]}]}]}""")));
        for (int at = 0; at < 300; at++) {
            objects.add(Yaml.gpuNode("n" + at, "p", "z" + at % 2));
            // Every third is in a zone that its node is not in, and merging must not hide that.
            objects.add(Yaml.parse("""
                {apiVersion: v1, kind: PersistentVolume, metadata: {name: v%d}, spec: {storageClassName: local, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [
                 {key: topology.kubernetes.io/zone, operator: In, values: [z%d]}, {key: kubernetes.io/hostname, operator: In, values: [n%d]}]}]}}}}""".formatted(at, (at % 3 == 0 ? at + 1 : at) % 2, at)));
        }
        Inventory inventory = Snapshots.of(objects, "").inventory();
        List<Term> terms = inventory.storage().classes().get("local");
        assertThat(terms).hasSize(3);
        CandidateSet reached = inventory.index().matchVolume(terms);
        assertThat(reached.and(inventory.index().nodes())
                        .positions()
                        .mapToObj(at -> inventory.index().candidate(at).name()))
                .hasSize(200)
                .allMatch(name -> Integer.parseInt(name.substring(1)) % 3 != 0);
        assertThat(inventory.index().matchVolume(terms)).isSameAs(reached);
    }
}
