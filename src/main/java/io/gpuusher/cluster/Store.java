package io.gpuusher.cluster;

import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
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
import java.util.concurrent.TimeUnit;
import java.util.function.BinaryOperator;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The facts of one kind by key, and how far they can be trusted. */
final class Store<T> implements Reflector.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(Store.class);

    /** What the note on an object that is left out is charged, which bounds their number. */
    private static final int NOTE_SIZE = 4 << 10;

    private final TenantAllowance allowance = new TenantAllowance();
    private final WatchedKind<T> kind;
    private final InstantSource clock;
    private final Runnable onChange;
    private final SortedMap<String, T> facts = new TreeMap<>();
    private final SortedMap<String, String> unreadable = new TreeMap<>();
    private Set<String> unconfirmed = new HashSet<>();
    private @Nullable Map<String, T> snapshot;
    private @Nullable List<T> sorted;
    private long version;
    private Consumer<Field> recorder = object -> {};
    private String trouble = "not read yet";
    private volatile Instant lastConfirmed;
    private volatile int lastStatus;
    private volatile boolean listed;
    private volatile boolean served;

    Store(WatchedKind<T> kind, InstantSource clock, Runnable onChange) {
        this.kind = kind;
        this.clock = clock;
        this.onChange = onChange;
        lastConfirmed = clock.instant();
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

    /** Why the facts may be out of date. */
    synchronized Optional<String> outage() {
        return trouble.isEmpty()
                ? Optional.empty()
                : Optional.of("gpu-usher cannot read " + kind.query().resource() + " (" + trouble + ")");
    }

    /** Why each object that was left out could not be read, by its key. */
    synchronized Map<String, String> unreadable() {
        return Map.copyOf(unreadable);
    }

    synchronized Optional<String> firstUnreadable() {
        return unreadable.entrySet().stream()
                .findFirst()
                .map(first -> kind.name() + " " + first.getKey() + " cannot be understood (" + first.getValue() + ")");
    }

    synchronized int size() {
        return facts.size();
    }

    /** The resource version up to which the facts are current. */
    synchronized long version() {
        return version;
    }

    /** The keys of the facts that start so. */
    synchronized List<String> keys(String prefix) {
        return facts.tailMap(prefix).keySet().stream()
                .takeWhile(key -> key.startsWith(prefix))
                .toList();
    }

    /** Waits until the watch has brought about this condition, and says whether it has. */
    synchronized boolean await(BooleanSupplier condition, long deadlineNanos) throws InterruptedException {
        while (!condition.getAsBoolean() && trouble.isEmpty() && deadlineNanos - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadlineNanos - System.nanoTime());
        }
        return condition.getAsBoolean();
    }

    @Override
    public synchronized void reached(long resourceVersion) {
        version = resourceVersion;
        notifyAll();
    }

    Instant lastConfirmed() {
        return lastConfirmed;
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

    /** An object that is about to be applied. Where one of its key exists, the two facts are put together. */
    synchronized void apply(String key, Field object, BinaryOperator<T> together) {
        T existing = facts.get(key);
        set(
                key,
                kind.reader()
                        .apply(object)
                        .map(fact -> existing == null ? fact : together.apply(existing, fact))
                        .orElse(null));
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
            if (kind.equals(Namespaces.KIND)) {
                TenantAllowance.size(object);
            }
            if (kind.abridger().isPresent() && !hasRoomForExcess(object)) {
                set(
                        WatchedKind.keyOf(object),
                        kind.abridger()
                                .get()
                                .apply(object)
                                .orElseThrow(() -> new InputException(
                                        "it is too large, alone or with the others of its namespace")));
            } else if (!kind.ofTenants() || hasRoomFor(WatchedKind.keyOf(object), TenantAllowance.size(object))) {
                put(object);
                recorder.accept(object);
            }
        } catch (InputException e) {
            unreadable(object, e);
        }
    }

    private synchronized boolean hasRoomForExcess(Field object) {
        return allowance.chargeExcess(WatchedKind.keyOf(object), object);
    }

    /** What a namespace has no room for is left out under one entry, until it has no such objects or all are listed again. */
    private synchronized boolean hasRoomFor(String key, int size) {
        if (allowance.charge(key, size)) {
            return true;
        }
        set(key, null);
        leaveOut(
                TenantAllowance.namespace(key) + Inventory.THE_REST,
                "its namespace has more of them than gpu-usher keeps");
        return false;
    }

    @Override
    public synchronized void unreadable(Field object, InputException fault) {
        String key = WatchedKind.keyOf(object);
        if (!kind.ofTenants() || hasRoomFor(key, NOTE_SIZE)) {
            leaveOut(key, Text.line(fault.reason(), 200));
        }
    }

    private synchronized void leaveOut(String key, String reason) {
        unconfirmed.remove(key);
        if (!reason.equals(unreadable.get(key))) {
            set(key, null);
            unreadable.put(key, reason);
            LOG.atWarn()
                    .addKeyValue("kind", kind.name())
                    .addKeyValue("name", key)
                    .addKeyValue("cause", reason)
                    .log("an object is left out");
            onChange.run();
        }
    }

    private synchronized void remove(String key) {
        set(key, null);
        allowance.release(key);
        String namespace = TenantAllowance.namespace(key);
        if (!allowance.holdsAnyOf(namespace)) {
            set(namespace + Inventory.THE_REST, null);
        }
    }

    @Override
    public void deleted(Field object) {
        remove(WatchedKind.keyOf(object));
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
            notifyAll();
            onChange.run();
        }
        Set<String> gone = unconfirmed;
        unconfirmed = new HashSet<>();
        gone.forEach(this::remove);
    }

    @Override
    public synchronized void inTouch() {
        lastConfirmed = clock.instant();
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
            notifyAll();
            onChange.run();
        }
    }

    synchronized void missingFromSnapshot() {
        setTrouble("it is not in the snapshot");
    }

    /** Shows this every object that is listed from now on, and can be read. */
    void record(Consumer<Field> sink) {
        recorder = sink;
    }
}
