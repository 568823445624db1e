package io.gpuusher.cluster;

import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.kube.ApiException;
import io.gpuusher.kube.Reflector;
import io.gpuusher.kube.WatchedKind;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The facts of one kind by key, and how far they can be trusted. */
final class Store<T> implements Reflector.Listener {
    private final WatchedKind<T> kind;
    private final InstantSource clock;
    private final Runnable onChange;
    private final SortedMap<String, T> facts = new TreeMap<>();
    private final SortedMap<String, String> unreadable = new TreeMap<>();
    private Set<String> unconfirmed = new HashSet<>();
    private @Nullable Map<String, T> snapshot;
    private @Nullable List<T> sorted;
    private String trouble = "not read yet";
    private volatile Instant heard;
    private volatile int lastStatus;
    private volatile boolean listed;
    private volatile boolean served;

    Store(WatchedKind<T> kind, InstantSource clock, Runnable onChange) {
        this.kind = kind;
        this.clock = clock;
        this.onChange = onChange;
        heard = clock.instant();
    }

    WatchedKind<T> kind() {
        return kind;
    }

    /** The same instance until something changes. */
    synchronized Map<String, T> facts() {
        if (snapshot == null) {
            snapshot = Collections.unmodifiableMap(new HashMap<>(facts));
        }
        return snapshot;
    }

    /** In the order of their keys, so that messages do not depend on hashing. The same instance until something changes. */
    synchronized List<T> sorted() {
        if (sorted == null) {
            sorted = List.copyOf(facts.values());
        }
        return sorted;
    }

    /** Why the facts may be wrong or incomplete. */
    synchronized Optional<String> trouble() {
        if (!trouble.isEmpty()) {
            return Optional.of("gpu-usher cannot read " + kind.query().resource() + " (" + trouble + ")");
        }
        return unreadable.values().stream().findFirst();
    }

    Instant heard() {
        return heard;
    }

    boolean isServed() {
        return served;
    }

    boolean wasListed() {
        return listed;
    }
    /** The status of the last refusal; 0 if the server has refused nothing, or did not answer. */
    int lastStatus() {
        return lastStatus;
    }

    /** @throws InputException if the object is malformed */
    void put(Field object) {
        set(WatchedKind.keyOf(object), kind.reader().apply(object).orElse(null));
    }

    synchronized void putIfNew(String key, Field object) {
        if (!facts.containsKey(key)) {
            set(key, kind.reader().apply(object).orElse(null));
        }
    }

    private synchronized void set(String key, @Nullable T fact) {
        unconfirmed.remove(key);
        if (unreadable.remove(key) != null || !Objects.equals(fact, facts.get(key))) {
            if (fact == null) {
                facts.remove(key);
            } else {
                facts.put(key, fact);
            }
            snapshot = null;
            sorted = null;
            onChange.run();
        }
    }

    @Override
    public void changed(Field object) {
        try {
            put(object);
        } catch (InputException e) {
            noteUnreadable(WatchedKind.keyOf(object), e);
        }
    }

    private synchronized void noteUnreadable(String key, InputException fault) {
        set(key, null);
        unreadable.put(key, kind.name() + " " + key + " cannot be understood (" + fault.reason() + ")");
        onChange.run();
    }

    @Override
    public void deleted(Field object) {
        set(WatchedKind.keyOf(object), null);
    }

    /** A list updates the facts in place, so that it never holds two copies of a large cluster. */
    @Override
    public synchronized void listStarts() {
        unconfirmed = new HashSet<>(facts.keySet());
        unconfirmed.addAll(unreadable.keySet());
    }

    @Override
    public synchronized void listEnds(boolean typeIsServed) {
        if (served != typeIsServed) {
            served = typeIsServed;
            onChange.run();
        }
        Set<String> gone = unconfirmed;
        unconfirmed = new HashSet<>();
        gone.forEach(key -> set(key, null));
    }

    @Override
    public synchronized void inTouch() {
        heard = clock.instant();
        listed = true;
        setTrouble("");
    }

    @Override
    public synchronized void outOfTouch(ApiException fault) {
        lastStatus = fault.status();
        // Tenants read this, so it leaves out the server's words and address. The log has them.
        setTrouble(
                fault.status() == 0
                        ? "out of touch with the API server"
                        : fault.status() == 403 ? "forbidden" : "HTTP " + fault.status());
    }

    private void setTrouble(String now) {
        if (!now.equals(trouble)) {
            trouble = now;
            onChange.run();
        }
    }
}
