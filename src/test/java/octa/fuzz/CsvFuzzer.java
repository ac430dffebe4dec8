package octa.fuzz;

import java.io.IOException;
import java.util.List;
import octa.format.csv.CsvReader;
import octa.format.text.Texts;

public final class CsvFuzzer {
    private static final String TEXT =
            "id,name,at\n1,\"Lee, \"\"Jo\"\"\",2026-10-14T09:30:00.5+02:00\n-2.5e3,NA,1 May 26\n";

    private CsvFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        return List.of(
                Texts.utf8(TEXT),
                Texts.utf8("sep=;\r\nTitle\r\n\r\na;b;\r\n1.200,5;14/10/2026 9:30 PM;\r\n"),
                Texts.gzip(TEXT),
                Texts.zstd(TEXT.repeat(9)));
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        String extension = switch (bytes.length == 0 ? 0 : bytes[0]) {
            case 0x1F -> "csv.gz";
            case 0x28 -> "csv.zst";
            default -> "csv";
        };
        Fuzzing.read(new CsvReader(), extension, bytes);
    }
}
