package io.gpuusher.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files that a path stands for. */
public final class Manifests {
    private static final Pattern MANIFEST = Pattern.compile("(?i).*\\.(ya?ml|json)");

    private Manifests() {}

    /** The file itself; or the manifests in and below a folder, in order, hidden ones aside. */
    public static List<Path> filesIn(Path path) {
        return filesIn(path, new HashSet<>());
    }

    private static List<Path> filesIn(Path path, Set<Path> visited) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> entries = Files.list(path)) {
            // A link may lead back to a folder above it.
            if (!visited.add(path.toRealPath())) {
                return List.of();
            }
            return entries.sorted()
                    .filter(entry -> !entry.getFileName().toString().startsWith(".")
                            && (Files.isDirectory(entry)
                                    || MANIFEST.matcher(entry.toString()).matches()))
                    .flatMap(entry -> filesIn(entry, visited).stream())
                    .toList();
        } catch (IOException e) {
            // Reading it will report the fault, in its place among the others.
            return List.of(path);
        }
    }
}
