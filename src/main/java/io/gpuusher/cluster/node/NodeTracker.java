package io.gpuusher.cluster.node;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Candidate;
import java.util.ArrayList;
import java.util.List;

/** Keeps the live nodes up to date as the cache changes. */
public final class NodeTracker {

    private final Vocabulary vocabulary;

    private List<Node> known = List.of();
    private LiveNodes live = LiveNodes.EMPTY;

    public NodeTracker(Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
    }

    /**
     * Only the nodes that changed since the last call are looked at again.
     *
     * @param nodes in the order of their names
     */
    @SuppressWarnings("ReferenceEquality") // The store keeps the instance of a node that has not changed.
    public LiveNodes update(List<Node> nodes) {
        List<Candidate> gone = new ArrayList<>();
        List<Candidate> come = new ArrayList<>();
        int next = 0;
        for (Node old : known) {
            while (next < nodes.size()
                    && nodes.get(next) != old
                    && nodes.get(next).name().compareTo(old.name()) <= 0) {
                come.add(candidate(nodes.get(next++)));
            }
            if (next < nodes.size() && nodes.get(next) == old) {
                next++;
            } else {
                gone.add(candidate(old));
            }
        }
        nodes.subList(next, nodes.size()).forEach(node -> come.add(candidate(node)));
        live = live.changed(gone, come, vocabulary);
        known = nodes;
        return live;
    }

    private Candidate candidate(Node node) {
        return node.candidate(vocabulary);
    }
}
