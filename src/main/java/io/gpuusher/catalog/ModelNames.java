package io.gpuusher.catalog;

import io.gpuusher.model.Syntax;
import java.util.List;

/** Some models, as a person names them: {@code t4} is in {@code nvidia-tesla-t4}, and {@code a100-40gb} is what the catalog calls {@code nvidia-tesla-a100}. */
public final class ModelNames {
    private final List<List<String>> wanted;
    private final Machines machines;

    public ModelNames(List<String> names, Machines machines) {
        this.machines = machines;
        wanted = names.stream()
                .filter(name -> name.length() <= Syntax.LONGEST_NAME)
                .map(Syntax::words)
                .filter(words -> !words.isEmpty())
                .toList();
    }

    /** Whether the value of a model label is one of them. */
    public boolean include(String value) {
        return isIn(value)
                || machines.modelLabelled(value)
                        .filter(model -> isIn(model.name()))
                        .isPresent();
    }

    public boolean includeMachine(String type) {
        return machines.type(type)
                .filter(machine -> include(machine.model())
                        || machine.gpu().filter(gpu -> isIn(gpu.gke())).isPresent())
                .isPresent();
    }

    public boolean areAllAmong(List<GpuModel> models) {
        return wanted.stream()
                .allMatch(words -> models.stream()
                        .anyMatch(model ->
                                Syntax.words(model.name() + " " + model.gke()).containsAll(words)));
    }

    private boolean isIn(String name) {
        return wanted.stream().anyMatch(Syntax.words(name)::containsAll);
    }
}
