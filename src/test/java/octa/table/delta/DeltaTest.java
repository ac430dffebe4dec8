package octa.table.delta;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.PublicData;
import octa.table.DataFile;
import octa.table.Seen;
import octa.table.TableSourceContract;
import octa.table.log.TableSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeltaTest extends TableSourceContract {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String PLAIN = "'minReaderVersion':1,'minWriterVersion':2";

    @Override
    protected TableSource source() {
        return new DeltaSource();
    }

    @Test
    void thePublicTablesGiveWhatDeltalakeReads() throws IOException {
        Path tables = PublicData.resolve("delta-rs");
        JsonNode cases = JSON.readTree(tables.resolve("cases.json").toFile());
        assertThat(cases).isNotEmpty();
        for (Map.Entry<String, JsonNode> table : cases.properties()) {
            assertThat(assertHealthy(tables.resolve(table.getKey()), table.getValue())
                            .rows())
                    .isNotEmpty();
        }
        assertThat(Seen.at(tables.resolve("delta-0.8.0-special-partition")).rows())
                .containsExactly("A/A 1", "B B 2");
        assertThat(Seen.at(tables.resolve("delta-0.8.0-null-partition")).rows()).containsExactly("A 1", "null 2");
    }

    @Test
    void aDeletionVectorRemovesItsRowsAndMustBeThereAndWhole() throws IOException {
        Path table = copy(PublicData.resolve("delta-rs/table-with-dv-small"), temp.resolve("dv"));
        assertThat(Seen.at(table).rows()).containsExactly("1", "2", "3", "4", "5", "6", "7", "8");
        assertThat(Seen.at(table).asStored()).containsExactly(false);
        Path vector;
        try (Stream<Path> files = Files.list(table)) {
            vector = files.filter(file -> file.toString().endsWith(".bin"))
                    .findFirst()
                    .orElseThrow();
        }
        byte[] bytes = Files.readAllBytes(vector);
        bytes[bytes.length - 6] ^= 1;
        Files.write(vector, bytes);
        assertThatThrownBy(Seen.at(table)::rows).hasMessageContaining("checksum");
        Files.delete(vector);
        assertThat(Seen.at(table).unread()).containsExactly(vector.getFileName() + " not-found");
    }

    @ParameterizedTest
    @CsvSource({"name, col-1, col-3", "id, x, y"})
    void mappedColumnsTakeTheTablesNamesAtEveryDepth(String mode, String outer, String inner) throws IOException {
        create(
                "'minReaderVersion':2,'minWriterVersion':5",
                "'delta.columnMapping.mode':'" + mode + "'",
                "'day'",
                mapped("address", struct(mapped("zip", "'long'", 3)), 1),
                mapped("day", "'date'", 4),
                mapped("added", "'string'", 5));
        DataFile.write(
                table().resolve("ab/f"),
                "optional group %s = 1 { optional int64 %s = 3; } optional int64 added = 2;".formatted(outer, inner),
                List.of(List.of(7L), 8L));
        add("ab/f", "'col-4':'2026-01-02'");
        Seen seen = Seen.at(table());
        assertThat(seen.variants()).containsExactly("address: Struct(zip: Int64), day: Date32, added: Utf8");
        assertThat(seen.rows()).containsExactly("{zip=7} 2026-01-02 null");
        assertThat(seen.asStored()).containsExactly(false);
        assertThat(seen.table().files().getFirst().open().name()).isEqualTo("f.parquet");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decimal(4,2) | int64 a (DECIMAL(10,2))   | 9999       | 99.99
            decimal(4,2) | int64 a (DECIMAL(10,3))   | 1250       | 1.250
            decimal(4,2) | int64 a (DECIMAL(10,2))   | 10000      |
            decimal(4,2) | int64 a (DECIMAL(10,3))   | 1251       |
            long         | int64 a (INTEGER(64,false)) | 7        | 7
            long         | int64 a (INTEGER(64,false)) | -1       |
            integer      | int64 a (INTEGER(64,false)) | 2147483648 |
            """)
    void aWiderOrUnsignedNumberIsReadWhereItsValueFits(String declared, String stored, long value, String read)
            throws IOException {
        create("'minReaderVersion':1,'minWriterVersion':2", "", "", field("a", "'" + declared + "'"));
        DataFile.write(table().resolve("f.parquet"), "optional " + stored + ";", List.of(value));
        add("f.parquet", "");
        if (read == null) {
            assertThatThrownBy(Seen.at(table())::rows).hasMessageContaining("which cannot hold");
        } else {
            assertThat(Seen.at(table()).rows()).containsExactly(read);
        }
    }

    @Test
    void narrowerStoredTypesAreWidened() throws IOException {
        create(
                features("'typeWidening','timestampNtz'"),
                "",
                "",
                field("a", "'long'"),
                field("b", "'double'"),
                field("c", "'double'"),
                field("d", "'timestamp_ntz'"),
                field("e", "'decimal(12,3)'"));
        DataFile.write(
                table().resolve("f.parquet"),
                "optional int32 a; optional float b; optional int32 c; optional int32 d (DATE);"
                        + " optional int32 e (DECIMAL(5,2)); optional binary _change_type;",
                List.of(1, 0.1f, 3, 1, 125));
        add("f.parquet", "");
        Seen seen = Seen.at(table());
        assertThat(seen.variants()).containsExactly(Seen.text(seen.table().log().schema()));
        assertThat(seen.rows()).containsExactly("1 0.10000000149011612/64 3.0/64 1970-01-02T00:00:00Z 1.25");
    }

    @ParameterizedTest
    @CsvSource({
        "timestamp, 2026-01-02 03:04:05.5, 2026-01-02T03:04:05.500Z",
        "timestamp, 2026-01-02T03:04:05+01:00, 2026-01-02T02:04:05Z",
        "float, -inf, -Infinity/32",
        "'decimal(5,2)', 1.50, 1.50",
        "string, 007, 007",
        "string, '', null"
    })
    void aPartitionValueHasItsColumnsTypeAndOverrulesTheFile(String type, String logged, String read)
            throws IOException {
        create(PLAIN, "", "'p'", field("p", "'" + type + "'"), field("id", "'long'"));
        DataFile.write(table().resolve("f.parquet"), "optional int64 id; optional int32 p;", List.of(1L, 5));
        add("f.parquet", "'p':'" + logged + "'");
        assertThat(Seen.at(table()).rows()).containsExactly(read + " 1");
    }

    @Test
    void onlyPathsInsideTheRootAreRead() throws IOException {
        create(PLAIN, "", "", field("id", "'long'"));
        for (String file : List.of("t/a b.parquet", "t/own.parquet", "t2/other.parquet")) {
            DataFile.write(temp.resolve(file), "optional int64 id;", List.of(1L));
        }
        for (String path : List.of(
                "a%20b.parquet",
                "file://" + temp + "/t/own.parquet", "file:" + temp + "/t2/other.parquet", "../t2/x")) {
            add(path, "");
        }
        assertThat(Seen.at(table()).files()).containsExactly("a b.parquet", "own.parquet");
        assertThat(Seen.at(table()).asStored()).containsOnly(true);
        assertThat(Seen.at(table()).unread())
                .containsExactly("../t2/x unsupported", "file:" + temp + "/t2/other.parquet unsupported");
    }

    @ParameterizedTest
    @CsvSource({"timeMachine", "catalogManaged"})
    void aFeatureThatCannotBeHonouredIsUnsupported(String feature) throws IOException {
        create(features("'" + feature + "'"), "", "", field("id", "'long'"));
        assertThat(Seen.at(table()).table().unread()).singleElement().satisfies(unread -> {
            assertThat(unread.reason()).contains(feature);
            assertThat(unread.code()).isEqualTo("unsupported");
        });
    }

    @Test
    void aCheckpointNeedsNoCommit() throws IOException {
        Path table = copy(CASES.resolve("delta-partitioned-checkpoint/table"), table());
        for (int version = 0; version <= 3; version++) {
            Files.delete(table.resolve("_delta_log/%020d.json".formatted(version)));
        }
        assertThat(Seen.at(table).table().log().version()).isEqualTo(2);
        assertThat(Seen.at(table).files()).hasSize(6);
    }

    @Test
    void halfACheckpointDoesNotStandForItsCommit() throws IOException {
        Files.createFile(copy.resolve("_delta_log/%020d.checkpoint.%010d.%010d.parquet".formatted(2, 1, 2)));
        assertThat(Seen.at(copy).unread()).containsExactly("_delta_log not-found");
    }

    private Path table() {
        return temp.resolve("t");
    }

    private static String features(String names) {
        return "'minReaderVersion':3,'minWriterVersion':7,'readerFeatures':[%s],'writerFeatures':[%s]"
                .formatted(names, names);
    }

    private static String field(String name, String type) {
        return "{'name':'%s','type':%s,'nullable':true,'metadata':{}}".formatted(name, type);
    }

    private static String mapped(String name, String type, int id) {
        return ("{'name':'%s','type':%s,'nullable':true,"
                        + "'metadata':{'delta.columnMapping.id':%d,'delta.columnMapping.physicalName':'col-%d'}}")
                .formatted(name, type, id, id);
    }

    private static String struct(String... fields) {
        return Stream.of(fields).collect(Collectors.joining(",", "{'type':'struct','fields':[", "]}"));
    }

    private void create(String protocol, String settings, String partitions, String... fields) throws IOException {
        log("{'protocol':{" + protocol + "}}");
        log(("{'metaData':{'id':'t','format':{'provider':'parquet','options':{}},'schemaString':'%s',"
                        + "'partitionColumns':[%s],'configuration':{%s}}}")
                .formatted(struct(fields).replace("'", "\\'"), partitions, settings));
    }

    private void add(String path, String partition) throws IOException {
        long size = table().resolve(URI.create(path).getPath()).toFile().length();
        log("{'add':{'path':'%s','partitionValues':{%s},'size':%d,'modificationTime':1,'dataChange':true}}"
                .formatted(path, partition, size));
    }

    /** Adds a line, written with single quotes, to the first commit. */
    private void log(String action) throws IOException {
        Path commit = Files.createDirectories(table().resolve("_delta_log")).resolve("0".repeat(20) + ".json");
        Files.writeString(commit, action.replace('\'', '"') + "\n", CREATE, APPEND);
    }
}
