package io.gpuusher.input;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import tools.jackson.core.ErrorReportConfiguration;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.io.ContentReference;
import tools.jackson.core.io.IOContext;
import tools.jackson.core.json.ByteSourceJsonBootstrapper;
import tools.jackson.core.util.BufferRecycler;

/** Reads a file's text however an editor or a shell saved it. */
public final class TextFile {
    private TextFile() {}

    public static String read(Path file, int limit) {
        if (Files.isDirectory(file)) {
            throw new InputException("is a folder, not a file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            if (Files.size(file) > limit) {
                throw tooLarge(limit);
            }
            return read(in, limit);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    public static String read(InputStream in, int limit) {
        try {
            byte[] bytes = in.readNBytes(limit + 1);
            if (bytes.length > limit) {
                throw tooLarge(limit);
            }
            String text = decode(bytes);
            // Concatenated files carry a byte order mark each.
            return (text.startsWith("\uFEFF") ? text.substring(1) : text).replace("\n\uFEFF", "\n");
        } catch (IOException e) {
            throw unreadable(e);
        } catch (JacksonException e) {
            throw new InputException("is not text");
        }
    }

    /** A file packed in the jar. */
    public static String resource(String name) {
        try (InputStream in = requireNonNull(TextFile.class.getResourceAsStream("/" + name), name)) {
            return read(in, Limits.FILE_BYTES);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static InputException unreadable(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return new InputException("no such file");
        }
        return new InputException(
                cause instanceof AccessDeniedException ? "permission denied" : "cannot be read: " + cause.getMessage());
    }

    private static InputException tooLarge(int limit) {
        return new InputException("is larger than the limit of " + (limit >> 20) + " MiB");
    }

    /** UTF-8, 16 or 32, as the first bytes show. Kubernetes names are ASCII, so a legacy code page can only mar free text. */
    private static String decode(byte[] bytes) throws IOException {
        ByteSourceJsonBootstrapper source = new ByteSourceJsonBootstrapper(
                new IOContext(
                        StreamReadConstraints.defaults(),
                        StreamWriteConstraints.defaults(),
                        ErrorReportConfiguration.defaults(),
                        new BufferRecycler(),
                        ContentReference.unknown(),
                        false,
                        null),
                bytes,
                0,
                bytes.length);
        source.detectEncoding();
        StringWriter text = new StringWriter();
        source.constructReader().transferTo(text);
        return text.toString();
    }
}
