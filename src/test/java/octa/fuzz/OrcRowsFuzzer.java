package octa.fuzz;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import octa.format.Value;
import octa.format.orc.OrcReader;
import octa.format.orc.WrittenOrc;
import org.apache.orc.CompressionKind;

public final class OrcRowsFuzzer {
    private OrcRowsFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        List<Value> row = List.of(
                new Value.Text("a"),
                new Value.Timestamp(1, 5000),
                new Value.MapOf(List.of(new Value.Text("b")), List.of(new Value.Decimal(new BigDecimal("1.50")))),
                new Value.ListOf(List.of(new Value.Real(0.5, 64), Value.NULL)));
        var seeds = new ArrayList<byte[]>();
        for (CompressionKind codec : List.of(CompressionKind.NONE, CompressionKind.ZLIB)) {
            seeds.add(new WrittenOrc(
                            "struct<name:string,at:timestamp,prices:map<string,decimal(9,2)>,parts:array<double>>")
                    .with(options -> options.compress(codec))
                    .of(List.of(row, row, row)));
        }
        return seeds;
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        Fuzzing.readRows(new OrcReader(), "orc", bytes);
    }
}
