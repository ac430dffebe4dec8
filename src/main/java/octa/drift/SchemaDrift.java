package octa.drift;

import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import octa.config.Settings;
import octa.database.DatabaseSession;
import octa.database.Databases;
import octa.drift.baseline.SavedSchemas;
import octa.drift.model.Baseline;
import octa.drift.model.Departure;
import octa.drift.model.DriftRequest;
import octa.drift.model.DriftResult;
import octa.drift.model.DriftScope;
import octa.drift.model.TableDrift;
import octa.drift.scan.DatabaseScan;
import octa.drift.scan.FileReading;
import octa.drift.scan.NullCheck;
import octa.drift.scan.Scan;
import octa.drift.scan.TableScan;
import octa.error.OctaException;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.Formats;
import octa.format.SchemaReader;
import octa.run.Run;
import octa.run.Scope;
import octa.run.Workers;
import octa.schema.Schema;
import octa.storage.Folder;
import octa.storage.Storage;
import octa.storage.filter.Filter;
import octa.storage.io.RangeFile;
import octa.storage.model.AccessPolicy;
import octa.storage.model.StorageException;
import octa.table.Table;
import octa.table.TableAddress;
import octa.table.TableOptions;
import octa.table.Tables;
import org.jspecify.annotations.Nullable;

/** Answers "which files disagree about their columns?" for the CLI and MCP. */
@Singleton
public final class SchemaDrift {
    private final Storage storage;
    private final Tables tables;
    private final Databases databases;
    private final List<SchemaReader> readers;
    private final Settings settings;
    private final SavedSchemas savedSchemas;

    /** A baseline, and where it was read. */
    private record Expected(Baseline baseline, String location, String endpoint) {}

    /** What the scanned location holds. {@code leftOut} counts what the patterns or the depth left out. */
    private record Judged(String location, String endpoint, List<TableDrift> tables, long leftOut) {}

    /** A location that the access policy allows. */
    private interface Subject {
        Judged judge(@Nullable Baseline baseline);
    }

    public SchemaDrift(
            Storage storage,
            Tables tables,
            Databases databases,
            @All List<SchemaReader> readers,
            Settings settings,
            SavedSchemas savedSchemas) {
        this.storage = storage;
        this.tables = tables;
        this.databases = databases;
        this.readers = readers;
        this.settings = settings;
        this.savedSchemas = savedSchemas;
    }

    public DriftResult scan(DriftRequest request, AccessPolicy access, Run run) {
        Instant started = Instant.now();
        DriftRequest.Selection selection = request.files();
        var formats = new Formats(readers, request.readAs());
        var reading = new FileReading(formats, request.text(), run);
        // Both locations pass the access policy before either is opened.
        Subject subject = databases
                .admit(request.path(), access)
                .map(database -> inDatabase(database, request, run))
                .orElseGet(() -> inFolder(request, formats, reading, access, run));
        Optional<Expected> expected = Optional.ofNullable(request.checks().baseline())
                .map(name -> expected(name, selection.plainFiles(), reading, access, run));
        Baseline baseline = expected.map(Expected::baseline)
                .map(read ->
                        read.with(read.rules().ignoringCase(request.checks().ignoreCase())))
                .orElse(null);
        Judged found = subject.judge(baseline);
        List<TableDrift> judged = found.tables();
        List<String> endpoints = Stream.concat(Stream.of(found.endpoint()), expected.map(Expected::endpoint).stream())
                .toList();
        var scope = DriftScope.of(
                Scope.since(started, endpoints, selection.include(), selection.exclude(), found.leftOut()),
                request,
                expected.map(Expected::location).orElse(null));
        String where = found.location();
        if (selection.per() == null) {
            return new DriftResult(where, scope, baseline, judged.getFirst(), null);
        }
        List<TableDrift> withData =
                judged.stream().filter(TableDrift::holdsData).toList();
        if (withData.isEmpty()) {
            run.warn("no-columns", "no file gave columns: no folder holds a data file");
        }
        return new DriftResult(where, scope, baseline, TableDrift.sum(judged, run.warnings()), withData);
    }

    private Subject inFolder(DriftRequest request, Formats formats, FileReading reading, AccessPolicy access, Run run) {
        DriftRequest.Selection selection = request.files();
        TableAddress address = address(request.path(), selection.plainFiles());
        var options = new TableOptions(
                Filter.of(selection.include(), selection.exclude()),
                selection.recursive() ? settings.maxDepth() : 0,
                selection.plainFiles(),
                request.jobs(),
                List.of(),
                address.choice());
        Storage.Admitted location = storage.admit(address.location(), access);
        return baseline -> {
            Folder folder = location.open(run);
            List<Table> found = selection.per() == null
                    ? List.of(tables.one(folder, options, run))
                    : tables.perFolder(folder, options, run);
            List<TableDrift> judged = new ArrayList<>();
            try (var workers = new Workers(folder.hasLatency(), request.jobs(), run)) {
                for (TableScan scan : new Scan(selection, formats, reading, workers, run).read(folder, found)) {
                    judged.add(judge(scan, baseline, request.checks(), workers));
                }
            }
            return new Judged(
                    address.given(),
                    folder.endpoint(),
                    judged,
                    found.stream().mapToLong(Table::leftOut).sum());
        };
    }

    private static Subject inDatabase(Databases.Admitted database, DriftRequest request, Run run) {
        if (request.files().per() != null) {
            throw new OctaException(
                    database.location()
                            + ": a database has no folders, so --per (per) does not apply; its tables are held to one another, or to the baseline");
        }
        Filter filter = Filter.of(request.files().include(), request.files().exclude());
        return baseline -> {
            try (DatabaseSession session = database.open(run);
                    var workers = new Workers(true, 1, run)) {
                TableScan scan = DatabaseScan.read(session, filter, run);
                return new Judged(
                        database.location().toString(),
                        session.endpoint(),
                        List.of(judge(scan, baseline, request.checks(), workers)),
                        scan.table().leftOut());
            }
        };
    }

    private Expected expected(String name, boolean plainFiles, FileReading reading, AccessPolicy access, Run run) {
        Optional<Databases.Admitted> database = databases.admit(name, access);
        if (database.isPresent()) {
            try (DatabaseSession session = database.get().open(run)) {
                return new Expected(
                        DatabaseScan.baseline(session), session.location().toString(), session.endpoint());
            }
        }
        TableAddress address = address(name, plainFiles);
        Folder place = storage.open(address.location(), access, run);
        return new Expected(baseline(address, place, reading, run), address.given(), place.endpoint());
    }

    private static TableDrift judge(
            TableScan scan, @Nullable Baseline baseline, DriftRequest.Checks checks, Workers workers) {
        scan.skipOddEndings(baseline == null ? Set.of() : baseline.vocabulary().endNotes());
        Table.Log log = scan.table().log();
        Schema declared = log == null ? null : log.schema();
        TableDrift.Columns columns;
        if (scan.files().isEmpty()) {
            if (baseline != null && log != null && scan.complete()) {
                scan.incomplete("no-columns", "the table has no live file to compare with the baseline");
            }
            columns = TableDrift.Columns.none(baseline == null ? declared : baseline.schema());
        } else {
            List<NullCheck.Finding> nulls = baseline == null ? List.of() : NullCheck.of(scan, baseline, workers);
            var analysis = new Analysis(scan.files(), baseline, declared, checks.ignoreCase(), scan.run());
            List<Departure> drift = analysis.drift(checks, log == null, nulls);
            columns = new TableDrift.Columns(
                    analysis.expected(),
                    analysis.variants(),
                    analysis.columns().driftingColumns(),
                    drift,
                    analysis.unified(drift));
        }
        return new TableDrift(
                TableDrift.path(scan.table()),
                log,
                columns,
                scan.skipped(),
                scan.ignoredCount(),
                scan.complete(),
                scan.run().warnings());
    }

    private TableAddress address(String typed, boolean plainFiles) {
        return tables.address(typed, storage.locate(typed), null, plainFiles);
    }

    private Baseline baseline(TableAddress address, Folder place, FileReading reading, Run run) {
        String name = "baseline " + address.given() + ": ";
        if (!address.choice().isCurrent()) {
            Table table =
                    tables.one(place, new TableOptions(Filter.NONE, 0, false, 0, List.of(), address.choice()), run);
            if (table.log() == null) {
                throw new OctaException(name + table.unread().getFirst().reason());
            }
            return Baseline.of(new FileSchema.Stored(table.log().schema()));
        }
        RangeFile file = place.asFile();
        try {
            Optional<Baseline> saved = savedSchemas.read(file, run);
            if (saved.isPresent()) {
                return saved.get();
            }
        } catch (FormatException e) {
            throw new OctaException(name + e.reason(), e);
        } catch (IOException e) {
            throw new OctaException(name + StorageException.of(e).reason(), e);
        }
        FileSchema read = switch (reading.read(file.name(), file)) {
            case FileReading.Read found -> found.schema();
            case FileReading.Failed failed ->
                throw new OctaException(
                        name + failed.skipped().reason() + "; a baseline is a data file or a saved schema");
        };
        return Baseline.of(read);
    }
}
