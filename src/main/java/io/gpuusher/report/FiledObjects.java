package io.gpuusher.report;

import io.gpuusher.admission.json.Review;
import io.gpuusher.cluster.SnapshotFile;
import io.gpuusher.input.Field;
import io.gpuusher.usage.ObjectRef;
import io.gpuusher.usage.Owners;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The pods and workloads in {@code --cluster} files that a command will ask for, and who owns whom. */
final class FiledObjects implements Owners {
    /** A Deployment names each ReplicaSet after itself, with a hash in this alphabet. */
    private static final Pattern REPLICA_SET = Pattern.compile("(.+)-[bcdfghjklmnpqrstvwxz2456789]{5,10}");

    private final Predicate<Review> wanted;
    private final List<Review> kept = new ArrayList<>();
    private final Map<List<String>, ObjectRef> owners = new HashMap<>();
    private Optional<Instant> time = Optional.empty();
    private boolean silentOnPods = true;
    private final Set<String> unread = new HashSet<>();

    FiledObjects(Predicate<Review> wanted) {
        this.wanted = wanted;
    }

    void add(Field object) {
        Review review = Review.creating(object, "default");
        if (SnapshotFile.isSummary(object)) {
            time = SnapshotFile.time(object);
            unread.addAll(SnapshotFile.unread(object));
            silentOnPods = false;
            return;
        }
        silentOnPods &= !review.isPod();
        if (!review.isPod()) {
            ObjectRef.ownerOf(object)
                    .ifPresent(owner -> owners.put(List.of(review.namespace(), review.kind(), review.name()), owner));
        }
        if (wanted.test(review)) {
            kept.add(review);
        }
    }

    /** People leave the ReplicaSets out of such a file, so their names stand in for them. */
    @Override
    public Optional<ObjectRef> of(String namespace, ObjectRef object) {
        Matcher name = REPLICA_SET.matcher(object.name());
        return Optional.ofNullable(owners.get(List.of(namespace, object.kind(), object.name())))
                .or(() -> object.kind().equals("ReplicaSet") && name.matches()
                        ? Optional.of(new ObjectRef("apps/v1", "Deployment", name.group(1), ""))
                        : Optional.empty());
    }

    Stream<Review> all() {
        return kept.stream();
    }

    Optional<Instant> time() {
        return time;
    }

    boolean isSilentOnPods() {
        return silentOnPods;
    }

    /** Whether a snapshot says that it has left this resource out. */
    boolean lacks(String resource) {
        return unread.contains(resource);
    }
}
