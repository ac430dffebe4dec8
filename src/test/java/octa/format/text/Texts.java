package octa.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import octa.format.FileSchema;
import octa.format.FileWarning;
import octa.format.FormatException;
import octa.format.MemoryFile;
import octa.format.ReadOptions;
import octa.format.SchemaReader;
import octa.format.csv.CsvReader;
import octa.format.json.JsonReader;
import octa.run.Run;
import octa.schema.Column;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Makes text files in memory, and reads them. */
public final class Texts {
    private Texts() {}

    public static FileSchema.Inferred read(SchemaReader reader, byte[] bytes, ReadOptions options) throws IOException {
        return (FileSchema.Inferred) reader.read(new MemoryFile("t." + options.extension(), bytes), options, new Run());
    }

    public static FileSchema.Inferred csv(String text) throws IOException {
        return csv(text, ReadOptions.defaults("csv"));
    }

    public static FileSchema.Inferred csv(String text, ReadOptions options) throws IOException {
        return read(new CsvReader(), utf8(text), options);
    }

    public static FormatException refusedCsv(String text) {
        return assertThrows(FormatException.class, () -> csv(text));
    }

    /** With ' for each ". */
    public static FileSchema.Inferred json(String text) throws IOException {
        return read(new JsonReader(), utf8(text.replace('\'', '"')), ReadOptions.defaults("json"));
    }

    /** A CSV file of one column, named v. */
    public static FileSchema.Inferred column(String... values) throws IOException {
        return csv("v\n\"" + String.join("\"\n\"", values) + "\"\n", new ReadOptions("csv", ',', true, List.of()));
    }

    public static String describe(FileSchema file) {
        return file.schema().columns().stream().map(Column::toString).collect(Collectors.joining(", "));
    }

    /** The warnings, without those that only name the lines that were left out. */
    public static List<FileWarning> doubts(FileSchema.Inferred file) {
        return file.warnings().stream()
                .filter(warning -> !warning.code().equals("lines-left-out"))
                .toList();
    }

    public static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }

    public static byte[] gzip(String text) {
        return gzip(text, "", 0, "");
    }

    /** A large file that takes little memory. */
    public static byte[] gzip(String start, String middle, int repeats, String end) {
        var bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(utf8(start));
            byte[] piece = utf8(middle);
            for (int i = 0; i < repeats; i++) {
                out.write(piece);
            }
            out.write(utf8(end));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static byte[] zstd(String text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(bytes)) {
            out.write(utf8(text));
        }
        return bytes.toByteArray();
    }

    public static byte[] bzip2(String text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (OutputStream out = new BZip2CompressorOutputStream(bytes, 1)) {
            out.write(utf8(text));
        }
        return bytes.toByteArray();
    }

    public static byte[] xz(String text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (OutputStream out = new XZOutputStream(bytes, new LZMA2Options(0))) {
            out.write(utf8(text));
        }
        return bytes.toByteArray();
    }

    /** Takes each file's name and then its text. */
    public static byte[] zip(String... namesAndTexts) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ZipOutputStream(bytes)) {
            for (int i = 0; i < namesAndTexts.length; i += 2) {
                var entry = new ZipEntry(namesAndTexts[i]);
                entry.setTime(0);
                out.putNextEntry(entry);
                out.write(utf8(namesAndTexts[i + 1]));
            }
        }
        return bytes.toByteArray();
    }

    public static byte[] join(byte[]... parts) {
        var bytes = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(bytes::writeBytes);
        return bytes.toByteArray();
    }
}
