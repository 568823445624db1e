package io.gpuusher.kube;

import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** One object that is asked for often and seldom changes. It is fetched again only when a watch has seen a change, or cannot tell. */
public final class WatchedObject {
    private final Api api;
    private final Query query;
    private final String path;
    private final AtomicBoolean stale = new AtomicBoolean(true);
    private volatile boolean watched;
    private boolean started;
    private Optional<Field> last = Optional.empty();

    /** The type's version is v1. */
    public WatchedObject(Api api, Query type, String name) {
        this.api = api;
        query = type.where("metadata.name=" + name);
        path = (type.group().isEmpty() ? "/api/v1" : "/apis/" + type.group() + "/v1") + type.path() + "/" + name;
    }

    public String path() {
        return path;
    }

    /** Empty if there is no such object. */
    public synchronized Optional<Field> get() {
        if (stale.getAndSet(false) || !watched) {
            try {
                last = api.get(path, query.fields());
            } catch (ApiException e) {
                expire();
                throw e;
            }
        }
        if (!started) {
            started = true;
            api.follow(query, new Changes(), Reflector.Pace.USUAL.relaxed());
        }
        return last;
    }

    /** Before a write, whose result the watch may be slow to show. */
    public void expire() {
        stale.set(true);
    }

    private final class Changes implements Reflector.Listener {
        @Override
        public void listStarts() {}

        @Override
        public void changed(Field object) {
            expire();
        }

        @Override
        public void unreadable(Field object, InputException fault) {
            expire();
        }

        @Override
        public void deleted(Field object) {
            expire();
        }

        @Override
        public void listEnds(boolean typeIsServed) {
            expire();
        }

        @Override
        public void inTouch() {
            watched = true;
        }

        @Override
        public void outOfTouch(ApiException fault) {
            watched = false;
        }
    }
}
