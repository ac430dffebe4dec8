package octa.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import octa.format.Value;
import octa.format.orc.WrittenOrc;
import octa.table.DataFile;

/** One table in several formats, each too long to come in one request or one packet. */
public enum LargeTable {
    CSV,
    PARQUET,
    ORC;

    private static final int ROWS = 3000;
    private static final int PAYLOAD_BYTES = 150;

    public String extension() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The edited table has another value of the same length in its last row. */
    public byte[] bytes(boolean edited) throws IOException {
        var random = new Random(1);
        List<String> payloads = new ArrayList<>();
        for (int row = 0; row < ROWS; row++) {
            var bytes = new byte[PAYLOAD_BYTES];
            random.nextBytes(bytes);
            payloads.add(
                    (edited && row == ROWS - 1 ? "y" : "x") + HexFormat.of().formatHex(bytes));
        }
        IntStream ids = IntStream.range(0, ROWS);
        return switch (this) {
            case CSV ->
                ids.mapToObj(id -> id + "," + payloads.get(id) + "\n")
                        .collect(Collectors.joining("", "id,payload\n", ""))
                        .getBytes(UTF_8);
            case PARQUET ->
                Files.readAllBytes(DataFile.write(
                        Processes.scratchFolder("table").resolve("rows"),
                        "required int32 id; required binary payload (STRING);",
                        ids.mapToObj(id -> List.of(id, payloads.get(id))).toArray(List<?>[]::new)));
            case ORC ->
                new WrittenOrc("struct<id:int,payload:string>")
                        .stripesOf(ROWS / 2)
                        .of(ids.mapToObj(id -> List.<Value>of(new Value.Int(id), new Value.Text(payloads.get(id))))
                                .toList());
        };
    }
}
