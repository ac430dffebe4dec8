package octa.drift.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import octa.drift.baseline.SavedSchemas;
import octa.drift.model.DriftRequest;
import octa.drift.model.ScannedFile;
import octa.drift.model.Skipped;
import octa.drift.scan.FileReading.Failed;
import octa.drift.scan.FileReading.Outcome;
import octa.drift.scan.FileReading.Read;
import octa.error.OctaException;
import octa.format.Formats;
import octa.run.Run;
import octa.run.Workers;
import octa.storage.Folder;
import octa.storage.listing.ListOptions;
import octa.storage.listing.Listing;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.spi.Child;

/** Lists a folder and reads the columns of its files, many at once. */
public final class Scan {
    private final Folder folder;
    private final DriftRequest request;
    private final Formats formats;
    private final FileReading reading;
    private final Run run;
    private final List<ScannedFile> tables = new ArrayList<>();
    private final Map<EntryPath, Skipped> skipped = new TreeMap<>();
    private int ignoredCount;
    private boolean complete = true;

    public Scan(Folder folder, DriftRequest request, Formats formats, FileReading reading, Run run) {
        this.folder = folder;
        this.request = request;
        this.formats = formats;
        this.reading = reading;
        this.run = run;
    }

    public void run(int maxDepth) {
        Listing listing = folder.list(new ListOptions(
                request.filter(),
                request.recursive() ? maxDepth : 0,
                ListOptions.UNLIMITED,
                Sidecars.FOLDERS,
                List.of(),
                request.jobs()));
        ignoredCount = listing.skippedFolders().size();
        listing.gaps().forEach(gap -> unknown(gap, request.recursive()));
        for (Child.DanglingLink link : listing.danglingLinks()) {
            unknown(
                    Listing.Gap.of(link),
                    request.recursive() && formats.byName(link.path().name()) == null);
        }
        if (request.recursive()) {
            for (EntryPath deep : listing.foldersTooDeep()) {
                incomplete(
                        "depth-limit",
                        deep + " was not scanned: it lies more than " + maxDepth
                                + " folders deep; scan it by itself, or raise octa.drift.max-depth");
            }
        }
        boolean unentered = !request.recursive() && !listing.foldersTooDeep().isEmpty();
        if (request.filter().hasPatterns() && listing.files().isEmpty() && complete) {
            throw new OctaException(folder.location() + ": the include and exclude patterns leave no file"
                    + (unentered ? "; its subfolders are scanned only with --recursive" : ""));
        }
        read(listing.files());
        if (tables.isEmpty()) {
            incomplete("no-columns", "no file gave columns: " + whyNone(unentered));
        }
    }

    /** In path order. */
    public List<ScannedFile> tables() {
        return tables;
    }

    public List<Skipped> skipped() {
        return List.copyOf(skipped.values());
    }

    public int ignoredCount() {
        return ignoredCount;
    }

    public boolean complete() {
        return complete;
    }

    private void read(List<Entry> listed) {
        List<Entry> files = new ArrayList<>(listed.size());
        long bytes = 0;
        for (Entry file : listed) {
            if (Sidecars.isFile(file.path().name())) {
                ignoredCount++;
            } else {
                files.add(file);
                bytes += Math.max(file.size(), 0);
            }
        }
        run.progress().expect(files.size(), bytes);
        List<Outcome> outcomes;
        try (var workers = new Workers(folder.isRemote(), request.jobs(), run)) {
            outcomes = workers.map(files, this::read);
        }
        for (int i = 0; i < files.size(); i++) {
            Entry file = files.get(i);
            switch (outcomes.get(i)) {
                case Read read when SavedSchemas.isOne(read.schema()) -> ignoredCount++;
                case Read read ->
                    tables.add(new ScannedFile(
                            file, read.reader(), read.schema(), read.schema().schema()));
                case Failed failed -> skip(file.path(), failed);
            }
        }
    }

    private Outcome read(Entry file) {
        Outcome outcome = reading.read(folder.file(file));
        run.progress().filesDone(1);
        run.progress().bytesDone(Math.max(file.size(), 0));
        return outcome;
    }

    /** Something of which only the name is known. */
    private void unknown(Listing.Gap gap, boolean mayBeFolder) {
        String name = gap.path().name();
        if (Sidecars.isFile(name) || Sidecars.FOLDERS.contains(name)) {
            ignoredCount++;
        } else if (mayBeFolder) {
            incomplete(
                    "folder-not-listed",
                    gap.path() + " was not scanned: " + gap.cause().reason());
        } else if (Formats.hasExtension(name) && formats.byName(name) == null) {
            skip(gap.path(), reading.noReader(name));
        } else {
            skip(gap.path(), Failed.of(gap.cause()));
        }
    }

    private void skip(EntryPath file, Failed why) {
        skipped.put(file, new Skipped(file.toString(), why.code(), why.reason(), why.harmless()));
        complete &= why.harmless();
    }

    private void incomplete(String code, String message) {
        run.warn(code, message);
        complete = false;
    }

    private String whyNone(boolean unentered) {
        if (unentered) {
            return "the folder has subfolders, which are scanned only with --recursive (recursive: true)";
        }
        if (skipped.isEmpty()) {
            return ignoredCount > 0 ? "there are only sidecar files" : "no file was found";
        }
        return skipped.values().stream().allMatch(Skipped::harmless)
                ? "no file has a known extension; name their format with --read-as (read_as)"
                : "every file was skipped";
    }
}
