package io.gpuusher.input;

import static java.util.Objects.requireNonNull;

import com.google.common.io.CharSource;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.ObjIntConsumer;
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
    private static final int PIECE = 64 << 10;

    private TextFile() {}

    public static String read(Path file, int limit) {
        try (InputStream in = open(file, limit)) {
            return read(in, limit);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    public static InputStream open(Path file, int limit) {
        if (Files.isDirectory(file)) {
            throw new InputException("is a folder, not a file");
        }
        try {
            if (Files.size(file) > limit) {
                throw tooLarge(limit);
            }
            return Files.newInputStream(file);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** The text in pieces of whole YAML documents, each with the number of lines before it. Closes the stream. */
    public static void pieces(InputStream in, ObjIntConsumer<String> sink) {
        try (in;
                BufferedReader lines = new BufferedReader(reader(in))) {
            StringBuilder piece = new StringBuilder();
            int start = 0;
            int count = 0;
            String previous = "";
            for (String line = lines.readLine(); line != null; line = lines.readLine(), count++) {
                if (piece.length() > PIECE && line.stripTrailing().equals("---") && !previous.startsWith("%")) {
                    sink.accept(unmarked(piece.toString()), start);
                    piece.setLength(0);
                    start = count;
                }
                piece.append(line).append('\n');
                previous = line;
            }
            sink.accept(unmarked(piece.toString()), start);
        } catch (IOException e) {
            throw unreadable(e);
        } catch (JacksonException e) {
            throw new InputException("is not text");
        }
    }

    /** Concatenated files carry a byte order mark each. */
    private static String unmarked(String text) {
        return (text.startsWith("\uFEFF") ? text.substring(1) : text).replace("\n\uFEFF", "\n");
    }

    public static String read(InputStream in, int limit) {
        try {
            byte[] bytes = in.readNBytes(limit + 1);
            if (bytes.length > limit) {
                throw tooLarge(limit);
            }
            StringWriter text = new StringWriter();
            reader(new ByteArrayInputStream(bytes)).transferTo(text);
            return unmarked(text.toString());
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
    private static Reader reader(InputStream in) {
        ByteSourceJsonBootstrapper source = new ByteSourceJsonBootstrapper(
                new IOContext(
                        StreamReadConstraints.defaults(),
                        StreamWriteConstraints.defaults(),
                        ErrorReportConfiguration.defaults(),
                        new BufferRecycler(),
                        ContentReference.unknown(),
                        false,
                        null),
                in);
        source.detectEncoding();
        return source.constructReader();
    }

    /** A file's text, to be read more than once. Only what cannot be opened again, such as a pipe, is held in memory. */
    public static CharSource source(Path file, int limit) {
        if (!Files.isRegularFile(file)) {
            return CharSource.wrap(read(file, Limits.FILE_BYTES));
        }
        return new CharSource() {
            @Override
            public Reader openStream() {
                return new Unmarked(reader(open(file, limit)));
            }
        };
    }

    /** The first character that is no white space; -1 if there is none. */
    public static int firstMark(CharSource text) {
        try (Reader start = text.openBufferedStream()) {
            int first = start.read();
            while (Character.isWhitespace(first)) {
                first = start.read();
            }
            return first;
        } catch (IOException e) {
            throw unreadable(e);
        } catch (JacksonException e) {
            throw new InputException("is not text");
        }
    }

    /** Without the byte order marks that concatenated files carry. */
    private static final class Unmarked extends FilterReader {
        Unmarked(Reader text) {
            super(text);
        }

        @Override
        public int read(char[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, length);
            int kept = 0;
            for (int at = 0; at < count; at++) {
                if (into[offset + at] != '\uFEFF') {
                    into[offset + kept++] = into[offset + at];
                }
            }
            return count <= 0 ? count : kept > 0 ? kept : read(into, offset, length);
        }
    }
}
