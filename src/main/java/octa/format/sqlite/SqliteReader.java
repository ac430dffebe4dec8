package octa.format.sqlite;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.ReadOptions;
import octa.format.SchemaReader;
import octa.format.support.Magic;
import octa.format.support.Slice;
import octa.run.Run;
import octa.schema.Schema;
import octa.storage.io.RangeFile;
import octa.storage.model.StorageException;

@Singleton
public final class SqliteReader implements SchemaReader {
    private final Path temporaryFolder;

    public SqliteReader() {
        this(Path.of(System.getProperty("java.io.tmpdir")));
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
        DatabaseHeader header = DatabaseHeader.of(file);
        Optional<Path> local = file.localPath();
        Optional<Path> log = local.isPresent() ? writeAheadLog(local.get()) : Optional.empty();
        // A log can hold the pages that the file lacks.
        if (log.isEmpty()) {
            header.requireWhole(file.size());
        }
        Optional<Schema> table;
        if (local.isPresent() && log.isEmpty()) {
            table = FirstTable.inUnchangingFile(local.get());
        } else {
            try (var copy = PrivateCopy.in(temporaryFolder)) {
                table = FirstTable.inOwnFile(copy.of(file, log, run));
            }
        }
        boolean logUnseen = local.isEmpty() && header.usesLog();
        return new FileSchema.Stored(table.orElseThrow(() -> new FormatException(
                FormatException.Code.EMPTY,
                "empty: the database has no table"
                        + (logUnseen ? ", unless in a -wal file, which is read only on a local disk" : ""))));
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
