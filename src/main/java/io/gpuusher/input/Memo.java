package io.gpuusher.input;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A function that is applied again only when its input differs. Give it one that reads nothing else, so that no input can be forgotten. Not thread-safe. */
public final class Memo<I, O> {
    private final Function<I, O> work;
    private @Nullable I input;
    private @Nullable O result;

    public Memo(Function<I, O> work) {
        this.work = work;
    }

    public O get(I current) {
        if (result == null || !current.equals(input)) {
            result = work.apply(current);
        }
        // The newest instance, so that the next comparison is by identity.
        input = current;
        return result;
    }
}
