package octa.format.sqlite;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import octa.format.BatchConsumer;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.ReadOptions;
import octa.format.RowReader;
import octa.format.support.Magic;
import octa.format.support.Refusals;
import octa.format.support.RowEmitter;
import octa.format.support.Slice;
import octa.run.Run;
import octa.storage.io.RangeFile;
import octa.storage.io.TempFiles;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

@Singleton
public final class SqliteReader implements RowReader {
    private final Path temporaryFolder;

    public SqliteReader() {
        this(TempFiles.folder());
    }

    SqliteReader(Path temporaryFolder) {
        this.temporaryFolder = temporaryFolder;
    }

    @Override
    public String name() {
        return "SQLite";
    }

    @Override
    public List<String> extensions() {
        return List.of("sqlite", "sqlite3", "db");
    }

    @Override
    public boolean recognises(byte[] head) {
        return Magic.SQLITE.starts(new Slice(head));
    }

    @Override
    public FileSchema read(RangeFile file, ReadOptions options, Run run) throws IOException {
        return open(file, options, run, (database, table) -> new FileSchema.Stored(database.schema(table), table));
    }

    @Override
    public FileSchema rowSchema(RangeFile file, ReadOptions options, Run run) throws IOException {
        return open(
                file,
                options,
                run,
                (database, table) -> new FileSchema.Stored(new TableRows(database, table).schema(), table));
    }

    @Override
    public void readBatches(RangeFile file, FileSchema schema, ReadOptions options, BatchConsumer consumer, Run run)
            throws IOException {
        if (file.localPath().isEmpty() && DatabaseHeader.of(file).usesLog()) {
            throw Refusals.unsupported(
                    "a remote database in WAL mode, whose latest rows may be in its -wal file; copy both to a local disk");
        }
        open(file, options, run, (database, table) -> {
            RowEmitter.guard(
                    consumer,
                    run,
                    rows -> Database.translating(() -> new TableRows(database, table).read(schema.schema(), rows)));
            if (options.text().sheet() == null) {
                for (String other : database.tables().stream().skip(1).toList()) {
                    consumer.leftOut(
                            "the table " + Refusals.quoted(other),
                            "--sheet (sheet)",
                            new TableRows(database, other).digest(run));
                }
            }
            return schema;
        });
    }

    @FunctionalInterface
    private interface TableWork {
        FileSchema apply(Database database, String table) throws SQLException, IOException;
    }

    private FileSchema open(RangeFile file, ReadOptions options, Run run, TableWork work) throws IOException {
        DatabaseHeader header = DatabaseHeader.of(file);
        Optional<Path> local = file.localPath();
        Optional<Path> log = local.isPresent() ? writeAheadLog(local.get()) : Optional.empty();
        // A log can hold the pages that the file lacks.
        if (log.isEmpty()) {
            header.requireWhole(file.size());
        }
        boolean logUnseen = local.isEmpty() && header.usesLog();
        Database.Work<FileSchema> onTable = database ->
                work.apply(database, choose(database.tables(), options.text().sheet(), logUnseen));
        if (local.isPresent() && log.isEmpty()) {
            return Database.inUnchangingFile(local.get(), onTable);
        }
        try (var copy = PrivateCopy.in(temporaryFolder)) {
            return log.isEmpty() ? copy.read(file, onTable, run) : copy.read(file, log.get(), onTable, run);
        }
    }

    private static String choose(List<String> tables, @Nullable String wanted, boolean logUnseen)
            throws FormatException {
        if (tables.isEmpty()) {
            throw new FormatException(
                    FormatException.Code.EMPTY,
                    "empty: the database has no table"
                            + (logUnseen ? ", unless in a -wal file, which is read only on a local disk" : ""));
        }
        if (wanted == null) {
            return tables.getFirst();
        }
        if (!tables.contains(wanted)) {
            throw new FormatException(
                    FormatException.Code.AMBIGUOUS,
                    "it has no table " + Refusals.quoted(wanted) + " for --sheet (sheet); its first is "
                            + Refusals.quoted(tables.getFirst()));
        }
        return wanted;
    }

    /**
     * Recent tables and columns can be in the log alone. SQLite cannot read one without writing beside it, so such a
     * database is copied. A link in the log's place could lead anywhere, and SQLite does not follow it either.
     */
    private static Optional<Path> writeAheadLog(Path database) throws StorageException {
        try {
            // By way of the URI, since a name that is not valid UTF-8 does not survive as a string.
            Path log = Path.of(URI.create(database.toRealPath().toUri() + "-wal"));
            return Files.isRegularFile(log, LinkOption.NOFOLLOW_LINKS) && Files.size(log) > 0
                    ? Optional.of(log)
                    : Optional.empty();
        } catch (IOException e) {
            throw StorageException.changed();
        }
    }
}
