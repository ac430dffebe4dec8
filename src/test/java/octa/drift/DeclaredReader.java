package octa.drift;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.text.ParseException;
import java.util.List;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.ReadOptions;
import octa.format.SchemaReader;
import octa.run.Run;
import octa.schema.Column;
import octa.schema.Schema;
import octa.schema.TypeNames;
import octa.schema.Types;
import octa.storage.io.RangeFile;

/** A format that stores its schema as text, such as {@code id: Int64, name: Utf8}, so that a test shows its columns. */
final class DeclaredReader implements SchemaReader {
    static final String CRASH = "crash";

    @Override
    public String name() {
        return "declared";
    }

    @Override
    public List<String> extensions() {
        return List.of("cols");
    }

    @Override
    public boolean recognises(byte[] head) {
        return false;
    }

    @Override
    public FileSchema read(RangeFile file, ReadOptions options, Run run) throws IOException {
        String text = new String(file.read(0, (int) file.size()), UTF_8);
        if (text.equals(CRASH)) {
            throw new IllegalStateException("a bug");
        }
        try {
            return new FileSchema.Stored(new Schema(Types.fields(TypeNames.parse("Struct(" + text + ")")).stream()
                    .map(DeclaredReader::withId)
                    .toList()));
        } catch (ParseException e) {
            throw new FormatException(FormatException.Code.CORRUPT, e.getMessage(), e);
        }
    }

    /** A name such as {@code id#1} carries a field id. */
    private static Column withId(Column column) {
        String[] parts = column.name().split("#", -1);
        return parts.length == 2 ? new Column(parts[0], column.type(), Integer.parseInt(parts[1])) : column;
    }
}
