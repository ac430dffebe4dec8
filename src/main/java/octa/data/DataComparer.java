package octa.data;

import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import octa.data.model.Both;
import octa.data.model.DataRequest;
import octa.data.model.DataResult;
import octa.data.model.TableVerdict;
import octa.data.part.PartOpener;
import octa.data.part.SeededHash;
import octa.data.part.Tasks;
import octa.error.OctaException;
import octa.format.Formats;
import octa.format.SchemaReader;
import octa.run.Run;
import octa.run.Scope;
import octa.run.Workers;
import octa.storage.Folder;
import octa.storage.Storage;
import octa.storage.listing.ListOptions;
import octa.storage.model.AccessPolicy;
import octa.table.Table;
import octa.table.TableOptions;
import octa.table.Tables;

/** Answers "is the data the same?" for the command line and MCP. */
@Singleton
public final class DataComparer {
    /** Each remote read holds megabytes, so there are fewer at once than for schemas alone. */
    private static final int REMOTE_JOBS = 16;

    private final Storage storage;
    private final Tables tables;
    private final List<SchemaReader> readers;

    public DataComparer(Storage storage, Tables tables, @All List<SchemaReader> readers) {
        this.storage = storage;
        this.tables = tables;
        this.readers = readers;
    }

    public DataResult compare(DataRequest request, AccessPolicy access, Run run) {
        Instant started = Instant.now();
        var opener = new PartOpener(new Formats(readers, request.readAs()), request.text());
        Both<Folder> folders = open(request, access, run);
        DataRequest.Per per = request.per();
        Both<List<Table>> listed = Both.each(side -> list(folders.get(side), folders.get(side.other()), request, run));
        List<TablePair> pairs = per == null
                ? List.of(new TablePair("", listed.map(side -> Optional.of(side.getFirst()))))
                : TablePair.of(
                        listed, per, folders.older().isFile() && folders.newer().isFile(), opener);
        var shared =
                new TableComparison.Shared(request, folders, opener, new SeededHash(), ConcurrentHashMap.newKeySet());
        List<TableVerdict> verdicts = compare(shared, pairs, run);
        request.ignoreColumns().stream()
                .filter(column -> !shared.ignored().contains(column))
                .forEach(column -> run.warn("unknown-column", "no column '" + column + "' was found to ignore"));
        long leftOut = listed.list().stream()
                .flatMap(List::stream)
                .mapToLong(Table::leftOut)
                .sum();
        return new DataResult(
                request,
                folders.map(folder -> folder.location().toString()),
                VerdictSum.of(verdicts, request, run.warnings()),
                per == null
                        ? List.of()
                        : verdicts.stream()
                                .filter(table -> table.present().list().contains(true))
                                .toList(),
                Scope.since(started, request.include(), request.exclude(), leftOut));
    }

    private Both<Folder> open(DataRequest request, AccessPolicy access, Run run) {
        // Both are admitted before either is touched.
        Both<Folder> folders = new Both<>(
                        request.tables().getFirst(), request.tables().getLast())
                .map(location -> storage.admit(location, access))
                .map(side -> side.open(run));
        String both = folders.older().location() + " and " + folders.newer().location();
        if (folders.older().isSamePlaceAs(folders.newer())) {
            throw new OctaException(both + " are the same place, and a table cannot vouch for itself");
        }
        if (folders.older().mayBeSamePlaceAs(folders.newer())) {
            run.warn("maybe-same-place", both + " may be one place under two names");
        }
        return folders;
    }

    private List<Table> list(Folder folder, Folder other, DataRequest request, Run run) {
        var options = new TableOptions(
                request.filter(), ListOptions.UNLIMITED, false, request.jobs(), List.of(other.place()));
        return switch (request.per()) {
            case FOLDER -> tables.perFolder(folder, options, run);
            case FILE -> List.of(tables.everyFile(folder, options, run));
            case null -> List.of(tables.one(folder, options, run));
        };
    }

    /** Many small tables take a thread each. A large one has all the threads for its parts. */
    private static List<TableVerdict> compare(TableComparison.Shared shared, List<TablePair> pairs, Run run) {
        long bytes = pairs.stream().mapToLong(DataComparer::size).sum();
        run.progress().expect(pairs.stream().flatMap(TablePair::files).count(), bytes);
        boolean remote = shared.folders().list().stream().anyMatch(Folder::hasLatency);
        int suited = remote ? Math.max(REMOTE_JOBS, Runtime.getRuntime().availableProcessors()) : 0;
        try (var workers = new Workers(
                remote, shared.request().jobs() > 0 ? shared.request().jobs() : suited, run)) {
            BiFunction<TablePair, Tasks, TableVerdict> compare = (pair, tasks) -> new TableComparison(
                            shared, pair, tasks, run.part(pair.path().isEmpty() ? "" : pair.path() + ": "))
                    .compare();
            Map<Boolean, List<TablePair>> small = pairs.stream()
                    .collect(Collectors.partitioningBy(pair -> size(pair) < bytes / (2L * workers.jobs())));
            List<TableVerdict> verdicts = new ArrayList<>(
                    workers.map(small.getOrDefault(true, List.of()), pair -> compare.apply(pair, new Tasks(null))));
            small.getOrDefault(false, List.of()).forEach(pair -> verdicts.add(compare.apply(pair, new Tasks(workers))));
            verdicts.sort(Comparator.comparing(TableVerdict::path));
            return verdicts;
        }
    }

    private static long size(TablePair pair) {
        return pair.files().mapToLong(file -> Math.max(file.entry().size(), 0)).sum();
    }
}
