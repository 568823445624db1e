package io.gpuusher.availability;

import com.google.common.collect.Lists;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * How all the nodes that a pod may use suit it just now. Like pods share one.
 *
 * @param needed how many of its accelerator the pod needs on one node
 * @param nodes the most nearly fitting first
 */
public record Survey(String accelerator, long needed, List<NodeFit> nodes) {
    private static final int NAMED = 3;

    /** Over the nodes that take pods. */
    public record Free(long total, long largest) {}

    /** Absent where a sharing layer keeps its own books. */
    public Optional<Free> free() {
        LongSummaryStatistics free = nodes.stream()
                .filter(NodeFit::takesPods)
                .mapToLong(NodeFit::free)
                .summaryStatistics();
        return nodes.stream().anyMatch(node -> node.obstacles().containsKey(Cause.UNKNOWN))
                ? Optional.empty()
                : Optional.of(new Free(free.getSum(), Math.max(0, free.getMax())));
    }

    /** How many of the accelerator each namespace holds on these nodes. */
    public Map<String, Long> holders() {
        Map<String, Long> holders = new TreeMap<>();
        nodes.forEach(node -> node.usage()
                .holders(accelerator)
                .forEach((namespace, count) -> holders.merge(namespace, count, Long::sum)));
        return holders;
    }

    /** The nodes on which the pod would start now. */
    public List<NodeFit> fitting() {
        return nodes.stream().takeWhile(node -> node.obstacles().isEmpty()).toList();
    }

    /** How many such pods there is room for. */
    public long room() {
        return fitting().stream().mapToLong(NodeFit::pods).sum();
    }

    /** Such as "8 nvidia-h100-80gb", by the model if all the nodes have the same. */
    public String wanted(Vocabulary vocabulary) {
        List<String> models = nodes.stream()
                .map(node ->
                        vocabulary.modelOrMachines(node.usage().node().labels().fixed()))
                .distinct()
                .limit(2)
                .toList();
        boolean byModel =
                models.size() == 1 && !models.get(0).isEmpty() && accelerator.equals(vocabulary.taintKey(accelerator));
        return needed + " "
                + (byModel
                        ? Text.name(models.get(0))
                        : (accelerator.startsWith(Vocabulary.DEVICE_CLASS) ? "of " : "")
                                + Wording.resource(accelerator));
    }

    /** A reason that names the nodes which pass a test and have this obstacle, and says what it is on the first. */
    Optional<Reason> reason(Cause obstacle, Predicate<NodeFit> test, String whatTheyHave) {
        List<NodeFit> held = nodes.stream()
                .filter(node -> node.obstacles().containsKey(obstacle) && test.test(node))
                .toList();
        return held.stream()
                .findFirst()
                .map(first -> obstacle.because((held.size() == 1
                                ? "Node " + Text.name(first.name()) + " has "
                                : "Nodes " + Text.names(Lists.transform(held, NodeFit::name), NAMED) + " have ")
                        + whatTheyHave + ", but " + (held.size() == 1 ? "it " : Text.name(first.name()) + " ")
                        + first.obstacles().get(obstacle) + "."));
    }
}
