package octa.drift;

import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import octa.config.Settings;
import octa.drift.baseline.SavedSchemas;
import octa.drift.model.DriftRequest;
import octa.drift.model.DriftResult;
import octa.drift.model.KnownColumns;
import octa.drift.scan.FileReading;
import octa.drift.scan.Scan;
import octa.error.OctaException;
import octa.format.FormatException;
import octa.format.Formats;
import octa.format.SchemaReader;
import octa.run.Run;
import octa.schema.Schema;
import octa.storage.Folder;
import octa.storage.Storage;
import octa.storage.io.RangeFile;
import octa.storage.model.AccessPolicy;
import octa.storage.model.StorageException;

/** Answers "which files disagree about their columns?" for the CLI and MCP. */
@Singleton
public final class SchemaDrift {
    private final Storage storage;
    private final List<SchemaReader> readers;
    private final Settings settings;
    private final SavedSchemas savedSchemas;

    public SchemaDrift(Storage storage, @All List<SchemaReader> readers, Settings settings, SavedSchemas savedSchemas) {
        this.savedSchemas = savedSchemas;
        this.storage = storage;
        this.readers = readers;
        this.settings = settings;
    }

    public DriftResult scan(DriftRequest request, AccessPolicy access, Run run) {
        var formats = new Formats(readers, request.readAs());
        var reading = new FileReading(formats, request.text(), run);
        // Both locations pass the access policy before either is opened.
        Storage.Admitted folder = storage.admit(request.path(), access);
        Storage.Admitted baselineFile = request.baseline() == null ? null : storage.admit(request.baseline(), access);
        KnownColumns baseline = baselineFile == null ? null : baseline(baselineFile.open(run), reading);
        var scan = new Scan(folder.open(run), request, formats, reading, run);
        scan.run(settings.maxDepth());
        Analysis analysis = Analysis.of(scan.tables(), baseline, request.ignoreCase(), run);
        return new DriftResult(
                folder.location().toString(),
                baselineFile == null ? null : baselineFile.location().toString(),
                analysis.expected(),
                analysis.variants(),
                analysis.driftingColumns(),
                analysis.drift(),
                analysis.unified(),
                scan.skipped(),
                scan.ignoredCount(),
                scan.complete(),
                run.warnings());
    }

    private KnownColumns baseline(Folder place, FileReading reading) {
        RangeFile file = place.asFile();
        String name = "baseline " + place.location() + ": ";
        try {
            Optional<Schema> saved = savedSchemas.read(file);
            if (saved.isPresent()) {
                return new KnownColumns(saved.get(), false, true);
            }
        } catch (FormatException e) {
            throw new OctaException(name + e.reason(), e);
        } catch (IOException e) {
            throw new OctaException(name + StorageException.of(e).reason(), e);
        }
        return switch (reading.read(file)) {
            case FileReading.Read read -> KnownColumns.of(read.schema());
            case FileReading.Failed failed ->
                throw new OctaException(name + failed.reason() + "; a baseline is a data file or a saved schema");
        };
    }
}
