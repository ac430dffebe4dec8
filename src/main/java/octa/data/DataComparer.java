package octa.data;

import com.google.common.collect.Maps;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.data.cell.SeededHash;
import octa.data.model.Both;
import octa.data.model.DataRequest;
import octa.data.model.DataResult;
import octa.data.model.Role;
import octa.data.model.TableVerdict;
import octa.data.part.FileTable;
import octa.data.part.PartOpener;
import octa.data.part.TableSide;
import octa.data.part.Tasks;
import octa.data.rule.RuleBook;
import octa.data.rule.RulesFile;
import octa.database.DatabaseSession;
import octa.database.Databases;
import octa.error.OctaException;
import octa.format.Formats;
import octa.format.SchemaReader;
import octa.run.Run;
import octa.run.Scope;
import octa.run.Workers;
import octa.storage.Folder;
import octa.storage.Storage;
import octa.storage.io.ByteLog;
import octa.storage.listing.ListOptions;
import octa.storage.model.AccessPolicy;
import octa.storage.model.CanonicalLocation;
import octa.table.Table;
import octa.table.TableAddress;
import octa.table.TableOptions;
import octa.table.Tables;
import org.jspecify.annotations.Nullable;

/** Answers "is the data the same?" for the command line and MCP. */
@Singleton
public final class DataComparer {
    private final Storage storage;
    private final Tables tables;
    private final Databases databases;
    private final List<SchemaReader> readers;

    /** The tables that the two locations hold. {@code leftOut} counts what the patterns left out. */
    private record Found(
            Both<String> locations, Both<String> endpoints, List<TablePair> pairs, long leftOut, boolean remote) {}

    public DataComparer(Storage storage, Tables tables, Databases databases, @All List<SchemaReader> readers) {
        this.databases = databases;
        this.storage = storage;
        this.tables = tables;
        this.readers = readers;
    }

    /** The caller closes the result. */
    public DataResult compare(DataRequest request, AccessPolicy access, Run run) {
        Instant started = Instant.now();
        RuleBook rules = RuleBook.of(rulesFile(request.rulesFile(), access, run), request.stated());
        var hash = new SeededHash();
        var opener = new PartOpener(new Formats(readers, request.readAs()), request.text(), hash);
        try (var live = new DatabaseSides(databases, request, rules.defaults().ignoreCase(), access)) {
            Found found = live.has(Role.OLD) || live.has(Role.NEW)
                    ? withDatabase(live, request, opener, access, run)
                    : amongFiles(request, rules, opener, access, run);
            return compare(request, rules, found, hash, started, run);
        }
    }

    private Found amongFiles(DataRequest request, RuleBook rules, PartOpener opener, AccessPolicy access, Run run) {
        Both<TableAddress> addresses = Both.each(side -> address(request, side));
        Both<String> locations = addresses.map(TableAddress::given);
        Both<Folder> folders = open(addresses, access, run);
        boolean onePlace = folders.older().isSamePlaceAs(folders.newer());
        Both<List<Table>> listed = list(folders, addresses, onePlace, request, run);
        List<TablePair> pairs = pairs(request, folders, listed, opener);
        if (onePlace) {
            Versions.checkDiffer(listed, locations, request);
            pairs = pairs.stream()
                    .map(pair -> Versions.sharingFiles(pair, rules.of(pair.path())))
                    .toList();
        }
        return new Found(
                locations,
                folders.map(Folder::endpoint),
                pairs,
                leftOut(listed.older()) + leftOut(listed.newer()),
                folders.list().stream().anyMatch(Folder::hasLatency));
    }

    private Found withDatabase(
            DatabaseSides live, DataRequest request, PartOpener opener, AccessPolicy access, Run run) {
        if (live.has(Role.OLD) && live.has(Role.NEW)) {
            live.open(run);
            Both<DatabaseSession> sessions = Both.each(live::session);
            List<TablePair> pairs = TablePair.of(live.tables());
            return new Found(
                    sessions.map(session -> session.location().toString()),
                    sessions.map(DatabaseSession::endpoint),
                    pairs,
                    live.leftOut(),
                    false);
        }
        Role database = live.has(Role.OLD) ? Role.OLD : Role.NEW;
        TableAddress address = address(request, database.other());
        Storage.Admitted admitted = storage.admit(address.location(), access);
        live.open(run);
        Folder folder = admitted.open(run);
        List<Table> listed = list(folder, options(request, address, List.of()), request, run);
        Map<String, Table> byPath = request.per() == null
                ? Map.of("", listed.getFirst())
                : TablePaths.withFilesAsTables(
                        TablePaths.byFolder(listed, opener.formats()), live.spellings(database), opener.formats());
        Map<String, TableSide> files =
                Maps.transformValues(byPath, table -> new FileTable(folder, table, opener, request.filter()));
        List<TablePair> pairs =
                TablePair.of(Both.each(side -> side == database ? live.tables(side, byPath.keySet()) : files));
        DatabaseSession session = live.session(database);
        return new Found(
                Both.each(side -> side == database ? session.location().toString() : address.given()),
                Both.each(side -> side == database ? session.endpoint() : folder.endpoint()),
                pairs,
                leftOut(listed) + live.leftOut(),
                folder.hasLatency());
    }

    private static long leftOut(List<Table> listed) {
        return listed.stream().mapToLong(Table::leftOut).sum();
    }

    private static DataResult compare(
            DataRequest request, RuleBook rules, Found found, SeededHash hash, Instant started, Run run) {
        Both<String> locations = found.locations();
        var keptRows = new ByteLog();
        try {
            var shared = new TableComparison.Shared(request, rules, locations, hash, keptRows);
            List<TableVerdict> verdicts = compare(shared, found.pairs(), found.remote(), run);
            Scope scope = Scope.since(
                    started, found.endpoints().list(), request.include(), request.exclude(), found.leftOut());
            if (request.per() == null) {
                return new DataResult(
                        request,
                        locations,
                        verdicts.getFirst().withWarnings(run.warnings()),
                        List.of(),
                        scope,
                        keptRows);
            }
            List<TableVerdict> present = verdicts.stream()
                    .filter(table -> table.present().list().contains(true))
                    .toList();
            return new DataResult(
                    request,
                    locations,
                    VerdictSum.of(verdicts, rules.defaults(), run.warnings()),
                    present,
                    scope,
                    keptRows);
        } catch (RuntimeException | Error e) {
            keptRows.close();
            throw e;
        }
    }

    private RulesFile rulesFile(@Nullable String name, AccessPolicy access, Run run) {
        return name == null
                ? RulesFile.NONE
                : RulesFile.read(storage.open(name, access, run).asFile(), name);
    }

    private TableAddress address(DataRequest request, Role side) {
        String typed = request.table(side);
        return tables.address(typed, storage.locate(typed), request.version(side), request.plainFiles());
    }

    private Both<Folder> open(Both<TableAddress> addresses, AccessPolicy access, Run run) {
        // Both are admitted before either is touched.
        Both<Folder> folders = addresses
                .map(address -> storage.admit(address.location(), access))
                .map(side -> side.open(run));
        String both = addresses.older().given() + " and " + addresses.newer().given();
        if (folders.older().isSamePlaceAs(folders.newer())) {
            if (addresses.older().choice().equals(addresses.newer().choice())) {
                throw new OctaException(both + " are the same place"
                        + (addresses.older().choice().isCurrent() ? "" : " and version")
                        + ", and a table cannot vouch for itself");
            }
        } else if (folders.older().mayBeSamePlaceAs(folders.newer())) {
            run.warn("maybe-same-place", both + " may be one place under two names");
        }
        return folders;
    }

    private Both<List<Table>> list(
            Both<Folder> folders, Both<TableAddress> addresses, boolean onePlace, DataRequest request, Run run) {
        try (var workers = new Workers(folders.list().stream().anyMatch(Folder::hasLatency), 0, run)) {
            // The old side's failure comes first, whichever side is quicker.
            return Both.each(side -> {
                        TableOptions options = options(
                                request,
                                addresses.get(side),
                                onePlace
                                        ? List.of()
                                        : List.of(folders.get(side.other()).place()));
                        return workers.coordinate(() -> list(folders.get(side), options, request, run));
                    })
                    .map(workers::await);
        }
    }

    private static TableOptions options(DataRequest request, TableAddress address, List<CanonicalLocation> otherSide) {
        return new TableOptions(
                request.filter(),
                ListOptions.UNLIMITED,
                request.plainFiles(),
                request.jobs(),
                otherSide,
                address.choice());
    }

    private List<Table> list(Folder folder, TableOptions options, DataRequest request, Run run) {
        return switch (request.per()) {
            case FOLDER, TABLE -> tables.perFolder(folder, options, run);
            case FILE -> List.of(tables.everyFile(folder, options, run));
            case null -> List.of(tables.one(folder, options, run));
        };
    }

    private static List<TablePair> pairs(
            DataRequest request, Both<Folder> folders, Both<List<Table>> listed, PartOpener opener) {
        Formats formats = opener.formats();
        Both<Map<String, Table>> own = listed.map(side -> switch (request.per()) {
            case FOLDER, TABLE -> TablePaths.byFolder(side, formats);
            case FILE -> TablePaths.byFile(side.getFirst(), formats);
            case null -> Map.of("", side.getFirst());
        });
        // Two files are each other's partners, whatever their names.
        boolean twoFiles = request.per() != null
                && folders.older().isFile()
                && folders.newer().isFile();
        return TablePair.of(Both.each(side -> {
            Map<String, Table> byPath = own.get(side);
            if (twoFiles) {
                byPath = Map.of(
                        own.older().keySet().stream().findFirst().orElse(""),
                        listed.get(side).getFirst());
            } else if (request.per() != null && request.per() != DataRequest.Per.FILE) {
                byPath = TablePaths.withFilesAsTables(
                        byPath, own.get(side.other()).keySet(), formats);
            }
            return Maps.transformValues(
                    byPath, table -> new FileTable(folders.get(side), table, opener, request.filter()));
        }));
    }

    /** Many small tables take a thread each. A large one has all the threads for its parts. */
    private static List<TableVerdict> compare(
            TableComparison.Shared shared, List<TablePair> pairs, boolean remote, Run run) {
        long bytes = pairs.stream().mapToLong(pair -> pair.sum(TableSide::size)).sum();
        run.progress()
                .expect(
                        pairs.stream()
                                .mapToLong(pair -> pair.sum(TableSide::count))
                                .sum(),
                        bytes);
        try (var workers = new Workers(remote, shared.request().jobs(), run)) {
            long smallest = Math.min(bytes / (2L * workers.jobs()), remote ? 1 << 20 : Long.MAX_VALUE);
            Map<Boolean, List<TablePair>> isSmall =
                    pairs.stream().collect(Collectors.partitioningBy(pair -> pair.sum(TableSide::size) < smallest));
            BiFunction<TablePair, Tasks, TableComparison> open = (pair, tasks) -> TableComparison.open(
                    shared, pair, tasks, run.part(pair.path().isEmpty() ? "" : pair.path() + ": "));
            List<TableComparison> small =
                    workers.map(isSmall.getOrDefault(true, List.of()), pair -> open.apply(pair, new Tasks(null)));
            List<TableComparison> large = isSmall.getOrDefault(false, List.of()).stream()
                    .map(pair -> open.apply(pair, new Tasks(workers)))
                    .toList();
            RuleCheck.run(
                    shared.rules(),
                    Stream.concat(small.stream(), large.stream()).toList(),
                    run);
            List<TableVerdict> verdicts = new ArrayList<>(workers.map(small, TableComparison::compare));
            large.forEach(table -> verdicts.add(table.compare()));
            verdicts.sort(Comparator.comparing(TableVerdict::path));
            return verdicts;
        }
    }
}
