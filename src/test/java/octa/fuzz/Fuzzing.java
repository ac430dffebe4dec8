package octa.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import octa.error.OctaException;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.MemoryFile;
import octa.format.ReadOptions;
import octa.format.RowConsumer;
import octa.format.RowReader;
import octa.format.SchemaReader;
import octa.manifest.ManifestFormat;
import octa.manifest.Manifests;
import octa.run.Run;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;

/** What the targets share. */
public final class Fuzzing {
    /** Types that every format with a stored schema has. */
    static final List<Column> COLUMNS = List.of(
            new Column("at", new DataType.Timestamp(DataType.Unit.NANOSECOND, "UTC")),
            new Column("prices", new DataType.MapOf(Simple.UTF8, new DataType.Decimal(128, 12, 2))),
            new Column("items", new DataType.ListOf(new DataType.Struct(List.of(new Column("id", Simple.INT32))))));

    private static final int MAX_ROWS = 10_000;

    private Fuzzing() {}

    /** Writes the seeds of the target {@code args[0]}, if it has any, into the folder {@code args[1]}. */
    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        for (var method : Class.forName(args[0]).getMethods()) {
            if (method.getName().equals("seeds")) {
                List<?> seeds = (List<?>) method.invoke(null);
                for (int i = 0; i < seeds.size(); i++) {
                    Files.write(Path.of(args[1], "seed-" + i), (byte[]) seeds.get(i));
                }
            }
        }
    }

    /** Anything but columns or a reason is a finding. */
    static void read(SchemaReader reader, String extension, byte[] bytes) throws IOException {
        reader.recognises(Arrays.copyOf(bytes, Math.min(bytes.length, SchemaReader.MAGIC_LENGTH)));
        try {
            reader.read(new MemoryFile("input." + extension, bytes), ReadOptions.defaults(extension), new Run());
        } catch (FormatException refusal) {
            if (refusal.reason().isBlank()) {
                throw new AssertionError("refused without a reason", refusal);
            }
        }
    }

    /** The same for rows. Large ones are left unfinished, since a few bytes can hold very many. */
    static void readRows(RowReader reader, String extension, byte[] bytes) throws IOException {
        var file = new MemoryFile("input." + extension, bytes);
        var options = ReadOptions.defaults(extension);
        try {
            FileSchema schema = reader.rowSchema(file, options, new Run());
            RowConsumer check = (number, cells) -> {
                if (cells.length != schema.schema().columns().size()
                        || Arrays.asList(cells).contains(null)) {
                    throw new AssertionError("row " + number + " does not fit its columns");
                }
                if (number > MAX_ROWS) {
                    throw new FormatException(FormatException.Code.TOO_LARGE, "enough");
                }
            };
            reader.readRows(file, schema, options, check, new Run());
        } catch (FormatException refusal) {
            // The readers catch this, but a larger heap would have been filled on the file's word.
            if (refusal.reason().isBlank() || refusal.reason().matches("too large: reading .* more memory than .*")) {
                throw new AssertionError("refused without a reason, or only when the heap was full", refusal);
            }
        }
    }

    /** Any bytes that a format claims are read, or are refused in words. */
    static void readManifest(ManifestFormat format, String name, byte[] bytes) throws IOException {
        try {
            if (format.recognises(name, Arrays.copyOf(bytes, Math.min(bytes.length, ManifestFormat.HEAD)))) {
                Manifests.read(format, name, bytes);
            }
        } catch (OctaException refused) {
            // As it should be.
        }
    }

    static byte[] resource(String name) throws IOException {
        return Files.readAllBytes(Path.of("src/test/resources", name));
    }

    /** A file for a parser that takes only a path. */
    static Path scratchFile() {
        try {
            Path file = Files.createTempFile("octa-fuzz", "");
            file.toFile().deleteOnExit();
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
