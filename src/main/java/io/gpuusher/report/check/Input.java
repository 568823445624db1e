package io.gpuusher.report.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Limits;
import io.gpuusher.input.Manifests;
import io.gpuusher.input.Text;
import io.gpuusher.input.TextFile;
import io.gpuusher.report.Console;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * One file to check. It is read twice and a piece at a time, so only what cannot be read again, such as a pipe, is held.
 *
 * @param found whether it was found in a folder, and not named
 */
public record Input(String name, boolean found, Supplier<InputStream> bytes) {
    private static final Pattern SIGN_OF_A_MANIFEST =
            Pattern.compile("\\b((apiVersion|containers)[\"']?\\s*:|kind[\"']?\\s*:\\s*[\"']?[A-Z])");
    private static final Pattern ANYTHING = Pattern.compile("\\S");
    private static final Pattern TEMPLATE_MARKER = Pattern.compile("\\{[{%]|<%|\\$\\{");

    /** A pattern to exclude is a glob for any run of whole names in a path, such as {@code templates} or {@code test/*.yaml}. */
    public static List<Input> of(List<Path> paths, List<String> excluded, Console console) {
        List<PathMatcher> globs = excluded.stream().map(Input::glob).toList();
        List<Input> inputs = new ArrayList<>();
        for (Path path : paths) {
            List<Path> files = Manifests.filesIn(path);
            if (files.isEmpty()) {
                inputs.add(failing(path, new InputException("holds no .yaml, .yml or .json file")));
            }
            files.stream()
                    .filter(file -> globs.stream().noneMatch(glob -> glob.matches(file.normalize())))
                    .forEach(file -> inputs.add(of(file, !file.equals(path), console)));
        }
        return inputs;
    }

    private static PathMatcher glob(String pattern) {
        try {
            return FileSystems.getDefault()
                    .getPathMatcher("glob:{,**/}" + pattern.replaceAll("^(\\./|\\*\\*/)+|/+$", "") + "{,/**}");
        } catch (IllegalArgumentException e) {
            throw new InputException("--exclude " + Text.quoted(pattern) + " is not a glob");
        }
    }

    private static Input of(Path file, boolean found, Console console) {
        if (Files.isRegularFile(file)) {
            return new Input(file.toString(), found, () -> TextFile.open(file, Limits.FILE_BYTES));
        }
        try {
            byte[] held = console.read(file).getBytes(UTF_8);
            return new Input(Console.nameOf(file), found, () -> new ByteArrayInputStream(held));
        } catch (InputException e) {
            return failing(file, e);
        }
    }

    private static Input failing(Path file, InputException fault) {
        return new Input(Console.nameOf(file), false, () -> {
            throw fault;
        });
    }

    /** The objects of the pieces whose text passes the test. */
    public void objects(Predicate<String> wanted, Consumer<Field> sink) {
        TextFile.pieces(bytes.get(), (text, linesBefore) -> {
            if (wanted.test(text)) {
                Documents.objects(text, linesBefore, sink);
            }
        });
    }

    /** Every object, with the Helm template that it was rendered from, if it says. */
    void objectsWithSources(BiConsumer<Field, String> sink) {
        TextFile.pieces(bytes.get(), (text, linesBefore) -> {
            HelmSources sources = new HelmSources(text, linesBefore);
            Documents.objects(text, linesBefore, object -> sink.accept(object, sources.of(object)));
        });
    }

    public boolean isKustomizePatch() {
        return Files.isRegularFile(Path.of(name)) && Kustomization.listsAsPatch(Path.of(name));
    }

    /** Whether it was only found in a folder, can be opened, and has nothing like this in it. */
    boolean isUnrelatedTo(Pattern sign) {
        try {
            return found && !has(sign);
        } catch (InputException unreadable) {
            return false;
        }
    }

    /** A repository is full of other JSON and YAML. A file that was named is taken for a manifest, unless it is JSON. */
    boolean isPlainlyNoManifest() {
        return (found || name.endsWith(".json")) && !has(SIGN_OF_A_MANIFEST) && has(ANYTHING);
    }

    boolean hasTemplateMarkers() {
        return has(TEMPLATE_MARKER);
    }

    private boolean has(Pattern sign) {
        AtomicBoolean seen = new AtomicBoolean();
        TextFile.pieces(
                bytes.get(),
                (text, linesBefore) -> seen.set(seen.get() || sign.matcher(text).find()));
        return seen.get();
    }
}
