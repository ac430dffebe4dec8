package octa.fuzz;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import octa.format.parquet.ParquetReader;
import octa.format.parquet.ParquetRowsTest;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** The seeds have no page checksums, which would keep every change from the decoders. */
public final class ParquetRowsFuzzer {

    private ParquetRowsFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        var seeds = new ArrayList<byte[]>();
        for (WriterVersion version : WriterVersion.values()) {
            for (var codec : List.of(CompressionCodecName.UNCOMPRESSED, CompressionCodecName.SNAPPY)) {
                for (boolean dictionary : List.of(true, false)) {
                    seeds.add(ParquetRowsTest.write(
                            Fuzzing.scratchFile(),
                            40,
                            builder -> builder.withWriterVersion(version)
                                    .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                                    .withCompressionCodec(codec)
                                    .withDictionaryEncoding(dictionary)
                                    .withStatisticsEnabled(false)
                                    .withPageWriteChecksumEnabled(false)));
                }
            }
        }
        return seeds;
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        Fuzzing.readRows(new ParquetReader(), "parquet", bytes);
    }
}
