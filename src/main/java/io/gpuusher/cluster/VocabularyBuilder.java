package io.gpuusher.cluster;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.CatalogOverrides;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.dra.DeviceClasses;
import io.gpuusher.cluster.memory.StoredPools;
import io.gpuusher.cluster.node.Node;
import io.gpuusher.cluster.source.karpenter.NodePool;
import io.gpuusher.config.Config;
import io.gpuusher.input.Memo;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out what names mean in this cluster. The result keeps its instance for as long as they mean the same, and so does all that is built on it. */
final class VocabularyBuilder {
    record Terms(DeviceClasses deviceClasses, Vocabulary vocabulary) {}

    private record Classes(List<DeviceClasses.DeviceClass> classes, Catalog catalog, CatalogOverrides overrides) {
        DeviceClasses sorted() {
            return new DeviceClasses(classes, new Vocabulary(catalog, overrides, Vocabulary.Learned.NOTHING));
        }
    }

    private record ResourceHolders(
            List<Node> nodes, List<StoredPools> stored, List<Config.DeclaredPool> declared, Catalog catalog) {
        /** The names outside the catalog that sound like accelerators, and that some node has, had or will have. */
        Set<String> advertised() {
            return Stream.of(
                            nodes.stream().map(Node::amounts),
                            stored.stream()
                                    .flatMap(each -> each.pools().everyTemplate())
                                    .map(each -> each.template().amounts()),
                            declared.stream().flatMap(pool -> pool.allocatable().stream()))
                    .flatMap(each -> each)
                    .flatMap(amounts -> amounts.keySet().stream())
                    .distinct()
                    .filter(name -> catalog.soundsLikeAnAccelerator(name)
                            && catalog.vendorOfResource(name).isEmpty())
                    .collect(Collectors.toSet());
        }
    }

    private record Meanings(Catalog catalog, CatalogOverrides overrides, Vocabulary.Learned learned) {
        Vocabulary vocabulary() {
            return new Vocabulary(catalog, overrides, learned);
        }
    }

    private final Catalog catalog;
    private final Memo<Classes, DeviceClasses> classes = new Memo<>(Classes::sorted);
    private final Memo<ResourceHolders, Set<String>> advertised = new Memo<>(ResourceHolders::advertised);
    private final Memo<Meanings, Vocabulary> vocabulary = new Memo<>(Meanings::vocabulary);

    VocabularyBuilder(Catalog catalog) {
        this.catalog = catalog;
    }

    Terms build(Cluster cluster, Config config) {
        DeviceClasses devices =
                classes.get(new Classes(cluster.sorted(DeviceClasses.KIND), catalog, config.overrides()));
        Vocabulary.Learned learned = devices.learned(
                advertised.get(new ResourceHolders(
                        cluster.sorted(Node.KIND), cluster.sorted(StoredPools.KIND), config.pools(), catalog)),
                cluster.sorted(NodePool.KIND).stream()
                        .filter(pool -> !pool.startupTaints().isEmpty())
                        .collect(Collectors.toMap(NodePool::name, NodePool::startupTaints)));
        return new Terms(devices, vocabulary.get(new Meanings(catalog, config.overrides(), learned)));
    }
}
