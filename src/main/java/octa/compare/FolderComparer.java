package octa.compare;

import io.quarkus.arc.All;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import octa.compare.journal.Journal;
import octa.compare.model.CompareRequest;
import octa.compare.model.Comparison;
import octa.compare.model.RowSink;
import octa.compare.pair.Pair;
import octa.compare.pair.Pairing;
import octa.compare.side.Resources;
import octa.compare.side.Root;
import octa.compare.side.Roots;
import octa.compare.side.Sides;
import octa.content.ChunkSizes;
import octa.error.OctaException;
import octa.manifest.ManifestFormat;
import octa.run.CancelledException;
import octa.run.Run;
import octa.storage.Storage;
import octa.storage.model.AccessPolicy;
import octa.storage.model.RealPaths;
import octa.storage.retry.ServerLostException;
import org.jspecify.annotations.Nullable;

/** Answers whether folders hold the same bytes: list, pair, judge, count. */
@Singleton
public final class FolderComparer {
    private final Storage storage;
    private final List<ManifestFormat> formats;
    private final ChunkSizes chunkSizes;

    @Inject
    public FolderComparer(Storage storage, @All List<ManifestFormat> formats) {
        this(storage, formats, ChunkSizes.DEFAULT);
    }

    FolderComparer(Storage storage, List<ManifestFormat> formats, ChunkSizes chunkSizes) {
        this.storage = storage;
        this.formats = formats;
        this.chunkSizes = chunkSizes;
    }

    /** If the run fails part of the way, the sink hears how far it came before the failure is thrown. */
    public Comparison compare(CompareRequest request, AccessPolicy access, Run run, RowSink sink) {
        var results = new ResultBuilder(request, sink, run);
        Path journalFile = journalFile(request, access);
        try (var resources = new Resources()) {
            List<Root> roots = Roots.open(request.folders(), storage, formats, access, resources, run);
            try (Journal journal =
                    journalFile == null ? null : new Journal(journalFile, roots, request.usesChecksums(), run)) {
                Sides sides = Sides.list(request, roots, formats, journalFile, resources, run);
                results.start(sides);
                new PairChecker(sides, journal, results, chunkSizes, resources, run).checkAll();
            } catch (RuntimeException | OutOfMemoryError failure) {
                if (results.hasStarted() || cameSomeWay(failure)) {
                    results.stop(roots, failure);
                }
                throw failure;
            }
            return results.finish(roots);
        }
    }

    /** Lists and pairs the sides for {@code use}, and reads no file. An archive is refused, since listing it would read it. */
    public <T> T list(CompareRequest request, AccessPolicy access, Run run, BiFunction<Sides, Iterable<Pair>, T> use) {
        try (var resources = new Resources()) {
            List<Root> roots = Roots.open(request.folders(), storage, formats, access, resources, run);
            roots.forEach(Root::refuseIfArchive);
            Sides sides = Sides.list(request, roots, formats, null, resources, run);
            return use.apply(sides, new Pairing(sides, resources, run));
        }
    }

    /** Tells a listing that broke off from a call that was refused. */
    private static boolean cameSomeWay(Throwable failure) {
        return failure instanceof CancelledException
                || failure instanceof ServerLostException
                || failure instanceof OutOfMemoryError;
    }

    private @Nullable Path journalFile(CompareRequest request, AccessPolicy access) {
        String name = request.journal();
        if (name == null) {
            return null;
        }
        if (!storage.locate(name).isLocal()) {
            throw new OctaException(
                    storage.locate(name) + ": a journal is a local file; octa never writes to a remote store");
        }
        return RealPaths.resolve(storage.admit(name, access).localPath().orElseThrow());
    }
}
