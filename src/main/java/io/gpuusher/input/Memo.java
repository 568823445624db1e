package io.gpuusher.input;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A result that is worked out again only when its inputs differ. */
public final class Memo<T> {
    private List<Object> inputs = List.of();
    private @Nullable T result;

    public T get(Supplier<T> work, Object... current) {
        if (result == null || !inputs.equals(List.of(current))) {
            result = work.get();
        }
        inputs = List.of(current);
        return result;
    }

    /** The latest result, which the work for the next may build on. */
    public Optional<T> last() {
        return Optional.ofNullable(result);
    }
}
