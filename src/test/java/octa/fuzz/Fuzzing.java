package octa.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import octa.format.FormatException;
import octa.format.MemoryFile;
import octa.format.ReadOptions;
import octa.format.SchemaReader;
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
}
