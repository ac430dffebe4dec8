package octa.table.iceberg;

import static octa.table.iceberg.LocalTable.append;
import static octa.table.iceberg.LocalTable.data;
import static octa.table.iceberg.LocalTable.delete;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import octa.Trees;
import octa.data.Comparisons;
import octa.data.model.DataResult;
import octa.data.model.SkippedPart;
import octa.data.model.TableVerdict;
import octa.format.Value;
import octa.format.orc.WrittenOrc;
import octa.table.DataFile;
import octa.table.Seen;
import octa.table.TableSourceContract;
import octa.table.log.TableSource;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.avro.Avro;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.avro.DataWriter;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.apache.orc.TypeDescription;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergTest extends TableSourceContract {
    private static final Schema PEOPLE =
            new Schema(required(1, "id", Types.IntegerType.get()), optional(2, "name", Types.StringType.get()));
    private static final String STORED = "required int32 id = 1; optional binary name (STRING) = 2;";
    private static final String POSITIONS =
            "required binary file_path (STRING) = 2147483546; required int64 pos = 2147483545;";

    private Table table;

    @Override
    protected TableSource source() {
        return new IcebergSource();
    }

    @Test
    void columnsFollowTheirIdsThroughRenamesDropsAndWidening() throws IOException {
        create(
                new Schema(
                        required(1, "id", Types.IntegerType.get()),
                        optional(2, "note", Types.StringType.get()),
                        optional(
                                3,
                                "items",
                                Types.ListType.ofOptional(
                                        4, Types.StructType.of(optional(5, "price", Types.FloatType.get()))))),
                3);
        append(
                table,
                "a",
                "required int32 id = 1; optional binary note (STRING) = 2; optional group items (LIST) = 3 {"
                        + " repeated group list { optional group element = 4 { optional float price = 5; } } }",
                List.of(1, "dropped", List.of(List.of(List.of(0.5f)))));
        table.updateSchema()
                .deleteColumn("note")
                .updateColumn("id", Types.LongType.get())
                .commit();
        table.updateSchema()
                .addColumn("note", Types.StringType.get())
                .addRequiredColumn("stock", Types.IntegerType.get(), Literal.of(9))
                .updateColumn("items.price", Types.DoubleType.get())
                .renameColumn("items.price", "cost")
                .commit();
        assertThat(moved().variants())
                .containsExactly("id: Int64, items: List(Struct(cost: Float64)), note: Utf8, stock: Int32");
        assertThat(moved().rows()).containsExactly("1 [{cost=0.5/64}] null 9");
        assertThat(moved().asStored()).containsExactly(false);
    }

    @Test
    void aFileWithoutIdsIsReadByTheNameMappingAndItsPartition() throws IOException {
        table = LocalTable.create(
                root(),
                PEOPLE,
                PartitionSpec.builderFor(PEOPLE).identity("name").build(),
                1);
        table.updateProperties()
                .set(TableProperties.DEFAULT_NAME_MAPPING, NameMappingParser.toJson(MappingUtil.create(PEOPLE)))
                .commit();
        Path file = DataFile.write(root().resolve("name=ann/a.parquet"), "required int32 id;", List.of(1));
        table.newAppend()
                .appendFile(data(table, file, 1).withPartitionPath("name=ann").build())
                .commit();
        table.updateSchema().renameColumn("id", "key").commit();
        assertThat(moved().variants()).containsExactly("key: Int32, name: Utf8");
        assertThat(moved().rows()).containsExactly("1 ann");
    }

    @Test
    void avroFilesAreReadByTheirIdsToo() throws IOException {
        var scores = Types.MapType.ofOptional(6, 7, Types.IntegerType.get(), Types.StringType.get());
        create(
                new Schema(
                        optional(1, "user name", Types.StringType.get()),
                        optional(2, "key", Types.UUIDType.get()),
                        optional(3, "at", Types.TimestampType.withZone()),
                        optional(4, "price", Types.DecimalType.of(5, 2)),
                        optional(5, "scores", scores)),
                2);
        Path file = root().resolve("data/a.avro");
        try (FileAppender<GenericRecord> out = Avro.write(table.io().newOutputFile(file.toString()))
                .schema(table.schema())
                .createWriterFunc(DataWriter::create)
                .build()) {
            GenericRecord row = GenericRecord.create(table.schema());
            row.set(0, "ann");
            row.set(2, OffsetDateTime.parse("2026-01-02T03:04:05Z"));
            row.set(3, new BigDecimal("1.50"));
            row.set(4, Map.of(7, "seven"));
            out.add(row);
        }
        table.newAppend().appendFile(data(table, file, 1).build()).commit();
        table.updateSchema().renameColumn("user name", "name").commit();
        assertThat(moved().variants())
                .containsExactly(Seen.text(moved().table().log().schema()));
        assertThat(moved().rows()).containsExactly("ann null 2026-01-02T03:04:05Z 1.50 7>seven");
    }

    @Test
    void orcFilesAreReadByTheirIdsWithTheirDeletes() throws IOException {
        create(
                new Schema(
                        optional(1, "name", Types.StringType.get()),
                        optional(2, "clock", Types.TimeType.get()),
                        optional(3, "at", Types.TimestampType.withZone()),
                        optional(4, "code", Types.FixedType.ofLength(1))),
                2);
        List<Value> row = List.of(
                new Value.Text("ann"),
                new Value.Int(1_000_000),
                new Value.Timestamp(60, 1000),
                new Value.Bytes(new byte[] {7}));
        Path file = orc(
                "a",
                "struct<name:string,clock:bigint,at:timestamp with local time zone,code:binary>",
                List.of(1, 2, 3, 4),
                List.of(Collections.nCopies(4, Value.NULL), row));
        table.newAppend().appendFile(data(table, file, 2).build()).commit();
        Path deletes = orc(
                "gone",
                "struct<file_path:string,pos:bigint>",
                List.of(2147483546, 2147483545),
                List.of(List.of(new Value.Text(file.toString()), new Value.Int(0))));
        table.newRowDelta()
                .addDeletes(FileMetadata.deleteFileBuilder(table.spec())
                        .ofPositionDeletes()
                        .withPath(deletes.toString())
                        .withFileSizeInBytes(Files.size(deletes))
                        .withRecordCount(1)
                        .build())
                .commit();
        table.updateSchema().renameColumn("name", "who").commit();
        assertThat(moved().variants())
                .containsExactly(Seen.text(moved().table().log().schema()));
        assertThat(moved().rows()).containsExactly("ann Time[nanoOfDay=1000000000] 1970-01-01T00:01:00.000001Z 0x07");
    }

    private Path orc(String name, String columns, List<Integer> ids, List<List<Value>> rows) throws IOException {
        TypeDescription type = TypeDescription.fromString(columns);
        for (int i = 0; i < ids.size(); i++) {
            type.getChildren().get(i).setAttribute("iceberg.id", ids.get(i).toString());
        }
        return Trees.write(root().resolve("data/" + name + ".orc"), new WrittenOrc(type).of(rows));
    }

    @Test
    void aFileThatLacksARequiredColumnDoesNotFit() throws IOException {
        create(PEOPLE, 2);
        append(table, "a", "optional binary name (STRING) = 2;", List.of("ann"));
        assertThat(moved().variants()).containsExactly("name: Utf8");
    }

    @Test
    void positionDeletesRemoveRowsOfTheirOwnFileOnly() throws IOException {
        create(PEOPLE, 2);
        Path first = append(table, "a", STORED, List.of(1, "ann"), List.of(2, "bo"));
        append(table, "b", STORED, List.of(3, "cy"), List.of(4, "di"));
        delete(table, FileMetadata.deleteFileBuilder(table.spec()).ofPositionDeletes(), POSITIONS, List.of(first, 1L));
        assertThat(moved().rows()).containsExactly("1 ann", "3 cy", "4 di");

        DataFile.write(root().resolve("data/deletes.parquet"), POSITIONS);
        assertThatThrownBy(moved()::rows).hasMessageContaining("has 0 rows, but the table says 1");
        Files.delete(root().resolve("data/deletes.parquet"));
        assertThat(Seen.at(root()).unread()).containsExactly("data/deletes.parquet not-found");
    }

    @Test
    void equalityDeletesRemoveOnlyOlderRowsEvenByADroppedColumn() throws IOException {
        create(PEOPLE, 2);
        append(table, "a", STORED, List.of(1, "ann"), List.of(2, "bo"), Arrays.asList(3, null));
        delete(
                table,
                FileMetadata.deleteFileBuilder(table.spec()).ofEqualityDeletes(2),
                "optional binary name (STRING) = 2;",
                List.of("ann"),
                List.of());
        append(table, "b", STORED, List.of(4, "ann"));
        assertThat(moved().rows()).containsExactly("2 bo", "4 ann");
        assertThat(moved().asStored()).containsExactly(false, true);
        table.updateSchema().deleteColumn("name").commit();
        assertThat(moved().rows()).containsExactly("2", "4");
    }

    @Test
    void aDeletionVectorRemovesItsRows() throws IOException {
        create(PEOPLE, 3);
        Path file = append(table, "a", STORED, List.of(1, "ann"), List.of(2, "bo"));
        var vectors = new BaseDVFileWriter(
                OutputFileFactory.builderFor(table, 1, 1)
                        .format(FileFormat.PUFFIN)
                        .build(),
                _ -> null);
        vectors.delete(file.toString(), 0, table.spec(), null);
        vectors.close();
        table.newRowDelta()
                .addDeletes(vectors.result().deleteFiles().getFirst())
                .commit();
        assertThat(moved().rows()).containsExactly("2 bo");
    }

    @Test
    void theOriginalNeverVouchesForItsCopy() throws IOException {
        create(PEOPLE, 2);
        append(table, "a", STORED, List.of(1, "ann"));
        Path outside = append(table, "../../t2/b", STORED, List.of(2, "bo"));
        Path other = copy(root(), temp.resolve("other"));
        Files.delete(other.resolve("data/a.parquet"));
        assertThat(Seen.at(other).unread()).containsExactly(outside + " unsupported", "data/a.parquet not-found");
    }

    @Test
    void aTableWithNoSnapshotHasColumnsAndNoFiles() {
        create(PEOPLE, 2);
        assertThat(Seen.at(root()).table().log().liveFiles()).isZero();
        assertThat(Seen.at(root()).unread()).isEmpty();
    }

    @Test
    void theHintNamesTheMetadataAndOtherwiseTheHighestNumberWins() throws IOException {
        create(PEOPLE, 2);
        append(table, "a", STORED, List.of(1, "ann"));
        Path metadata = root().resolve("metadata");
        try (var out = new GZIPOutputStream(Files.newOutputStream(metadata.resolve("v10.gz.metadata.json")))) {
            Files.copy(metadata.resolve("v2.metadata.json"), out);
        }
        assertThat(Seen.at(root()).table().log().version()).isEqualTo(10);
        for (String hint : List.of("v1", "v1.metadata.json")) {
            Files.writeString(metadata.resolve("version-hint.text"), hint);
            assertThat(Seen.at(root()).table().log().version()).isOne();
            assertThat(Seen.at(root()).warnings()).containsExactly("newer-metadata");
        }
        Files.writeString(metadata.resolve("version-hint.text"), "1\n");
        assertThat(Seen.at(root()).unread()).as("a gap after version 2").containsExactly("metadata ambiguous");
        Files.move(metadata.resolve("v10.gz.metadata.json"), metadata.resolve("v3.gz.metadata.json"));
        assertThat(Seen.at(root()).table().log().version()).isEqualTo(3);
        assertThat(Seen.at(root()).warnings()).isEmpty();
        Files.writeString(metadata.resolve("version-hint.text"), "11");
        assertThat(Seen.at(root()).unread()).containsExactly("metadata not-found");
    }

    @Test
    void twoFilesOfTheHighestVersionAreAmbiguous() throws IOException {
        Files.copy(newest(), copy.resolve("metadata/v2.metadata.json"));
        assertThat(Seen.at(copy).unread()).containsExactly("metadata ambiguous");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v0", "v1", "v7"})
    void aTableThatWasMadeAgainInPlaceIsAmbiguousUntilItsFileIsNamed(String version) throws IOException {
        Path current = newest();
        String other = Files.readString(current).replaceFirst("(\"table-uuid\":\")[^\"]+", "$1" + new UUID(1, 2));
        Files.writeString(copy.resolve("metadata/" + version + ".metadata.json"), other);
        assertThat(Seen.at(copy).unread()).containsExactly("metadata ambiguous");
        Files.writeString(
                copy.resolve("metadata/version-hint.text"),
                current.getFileName().toString());
        assertThat(Seen.at(copy).unread()).isEmpty();
    }

    @Test
    void aNewerFormatIsUnsupported() throws IOException {
        Files.writeString(newest(), Files.readString(newest()).replace("\"format-version\":2", "\"format-version\":9"));
        assertThat(Seen.at(copy).unread()).containsExactly("metadata unsupported");
    }

    @Test
    void aSnapshotIsChosenByItsIdATagABranchOrATime() throws IOException, InterruptedException {
        create(PEOPLE, 2);
        append(table, "a", STORED, List.of(1, "ann"));
        Snapshot first = table.currentSnapshot();
        table.manageSnapshots()
                .createTag("2001-01-01", first.snapshotId())
                .createBranch("audit", first.snapshotId())
                .commit();
        Thread.sleep(2);
        append(table, "b", STORED, List.of(2, "bo"), List.of(3, "cy"));
        Path other = DataFile.write(root().resolve("data/c.parquet"), STORED, List.of(9, "zed"));
        table.newAppend()
                .toBranch("audit")
                .appendFile(data(table, other, 1).build())
                .commit();
        Instant written = Instant.ofEpochMilli(first.timestampMillis());
        for (Object version :
                List.of(first.snapshotId(), "2001-01-01", written, written.atOffset(ZoneOffset.ofHours(2)))) {
            TableVerdict result = versions(version, null);
            assertThat(result.rowCounts().list()).as("%s", version).containsExactly(1L, 3L);
            assertThat(result.read().older().snapshot()).isEqualTo("" + first.snapshotId());
        }
        assertThat(versions("audit", "main").rows().onlyIn().list()).containsExactly(1L, 2L);
        assertThat(versions(written.minusMillis(1), null).skipped())
                .singleElement()
                .asString()
                .contains("its history starts at");
        assertThat(versions("nope", null).skipped()).singleElement().asString().contains("2001-01-01, audit, main");
        assertThatThrownBy(() -> versions("main", null)).hasMessageContaining("cannot vouch for itself");
    }

    @Test
    void aSnapshotHasTheColumnsOfItsTimeAndABranchThoseOfToday() throws IOException {
        create(PEOPLE, 2);
        append(table, "a", STORED, List.of(1, "ann"));
        long first = table.currentSnapshot().snapshotId();
        table.manageSnapshots().createBranch("audit", first).commit();
        table.updateSchema().renameColumn("name", "who").commit();
        assertThat(versions(first, "audit").columnsOnlyIn().list()).containsExactly(List.of("name"), List.of("who"));
    }

    @Test
    void aColumnThatWasDroppedAndAddedAgainChangesTheRowsOfASharedFile() throws IOException {
        create(PEOPLE, 2);
        append(table, "a", STORED, List.of(1, "ann"));
        long first = table.currentSnapshot().snapshotId();
        table.updateSchema().deleteColumn("name").commit();
        table.updateSchema().addColumn("name", Types.StringType.get()).commit();
        TableVerdict result = versions(first, null);
        assertThat(result.complete()).isTrue();
        assertThat(result.rows().onlyIn().list()).containsExactly(1L, 1L);
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void aSharedFileIsReadOnlyIfItsDeletesChanged() throws IOException {
        create(PEOPLE, 2);
        Path file = append(table, "a", STORED, List.of(1, "ann"), List.of(2, "bo"));
        long whole = table.currentSnapshot().snapshotId();
        delete(table, FileMetadata.deleteFileBuilder(table.spec()).ofPositionDeletes(), POSITIONS, List.of(file, 1L));
        long deleted = table.currentSnapshot().snapshotId();
        append(table, "b", STORED, List.of(3, "cy"));
        assertThat(versions(whole, deleted).rows().onlyIn().list()).containsExactly(1L, 0L);
        Files.write(file, new byte[(int) Files.size(file)]);
        TableVerdict result = versions(deleted, null);
        assertThat(result.complete()).isTrue();
        assertThat(result.rowCounts().list()).containsExactly(1L, 2L);
        assertThat(result.read().older().filesShared()).isOne();
    }

    @Test
    void rowsThatEqualityDeletesLeaveAreCountedByReadingThem() throws IOException {
        create(PEOPLE, 2);
        append(table, "a", STORED, List.of(1, "ann"), List.of(2, "bo"));
        delete(
                table,
                FileMetadata.deleteFileBuilder(table.spec()).ofEqualityDeletes(2),
                "optional binary name (STRING) = 2;",
                List.of("ann"));
        long deleted = table.currentSnapshot().snapshotId();
        append(table, "b", STORED, List.of(3, "cy"));
        assertThat(versions(deleted, null).rowCounts().list()).containsExactly(1L, 2L);
    }

    @Test
    void aMetadataFileStandsForItsTableAsItWas() throws IOException {
        create(PEOPLE, 2);
        append(table, "a", STORED, List.of(1, "ann"));
        append(table, "b", STORED, List.of(2, "bo"));
        Path named = Files.copy(
                root().resolve("metadata/v2.metadata.json"), root().resolve("metadata/./mine.metadata.json"));
        for (Path older : List.of(root().resolve("metadata/v2.metadata.json"), named)) {
            DataResult result = Comparisons.of(older, root()).run();
            assertThat(result.complete()).isTrue();
            assertThat(result.whole().rows().onlyIn().list()).containsExactly(0L, 1L);
            assertThat(result.locations().older()).isEqualTo(older.normalize().toString());
        }
        assertThatThrownBy(Comparisons.of(root().resolve("metadata/v3.metadata.json"), root())::run)
                .hasMessageContaining("cannot vouch for itself");
        assertThat(Comparisons.of(root().resolve("metadata/v9.metadata.json"), root())
                        .run()
                        .whole()
                        .skipped())
                .extracting(SkippedPart::code)
                .containsExactly("not-found");
    }

    private TableVerdict versions(Object older, Object newer) {
        return Comparisons.of(root(), root()).versions(older, newer).run().whole();
    }

    private Path newest() throws IOException {
        try (Stream<Path> files = Files.list(copy.resolve("metadata"))) {
            return files.filter(file -> file.getFileName().toString().startsWith("00002-"))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private Path root() {
        return temp.resolve("t");
    }

    /** The table, read from another folder than it was written in. */
    private Seen moved() throws IOException {
        return Seen.at(copy(root(), temp.resolve("moved")));
    }

    private void create(Schema schema, int format) {
        table = LocalTable.create(root(), schema, PartitionSpec.unpartitioned(), format);
    }
}
