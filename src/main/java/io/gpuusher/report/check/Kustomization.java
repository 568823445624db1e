package io.gpuusher.report.check;

import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Limits;
import io.gpuusher.input.TextFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Tells a kustomize patch from a manifest, which it can look just like. */
final class Kustomization {
    private static final List<String> NAMES = List.of("kustomization.yaml", "kustomization.yml", "Kustomization");

    /** Patches sit beside their kustomization, or in a folder or two below it. */
    private static final int FOLDERS_UP = 3;

    private Kustomization() {}

    static boolean listsAsPatch(Path file) {
        Path whole = file.toAbsolutePath().normalize();
        return Stream.iterate(whole.getParent(), Objects::nonNull, Path::getParent)
                .limit(FOLDERS_UP)
                .flatMap(folder -> NAMES.stream().map(folder::resolve))
                .filter(Files::isRegularFile)
                .anyMatch(kustomization -> patches(kustomization).stream()
                        .anyMatch(patch ->
                                kustomization.resolveSibling(patch).normalize().equals(whole)));
    }

    private static List<String> patches(Path kustomization) {
        try {
            Field read = Documents.single(TextFile.read(kustomization, Limits.CONFIG_BYTES));
            return Stream.of("patches", "patchesStrategicMerge", "patchesJson6902")
                    .flatMap(list -> read.get(list).items().stream())
                    .map(patch -> (patch.node().isObject() ? patch.get("path") : patch).text())
                    .filter(path -> path.matches("[^\\p{Cntrl}]+"))
                    .toList();
        } catch (InputException unreadable) {
            // kustomize would refuse it too.
            return List.of();
        }
    }
}
