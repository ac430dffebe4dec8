package octa.drift.scan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import octa.drift.baseline.SavedSchemas;
import octa.drift.model.ScannedFile;
import octa.drift.model.TableDrift;
import octa.drift.model.Vocabulary;
import octa.drift.scan.FileReading.Failed;
import octa.drift.scan.FileReading.Outcome;
import octa.drift.scan.FileReading.Read;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.Formats;
import octa.run.Run;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.table.Skipped;
import octa.table.Table;
import octa.table.TableFile;

/** What was read of one table, and what could not be. */
public final class TableScan {
    private static final String ENTER_SUBFOLDERS = "scanned only with --recursive (recursive: true)";

    private final Table table;
    private final Run run;
    private final List<ScannedFile> files = new ArrayList<>();
    private final Map<EntryPath, Skipped> skipped = new TreeMap<>();
    private final List<String> unentered = new ArrayList<>();
    private int ignoredCount;
    private boolean complete = true;

    /** {@code run} takes this table's warnings. */
    TableScan(Table table, Run run) {
        this.table = table;
        this.run = run;
        this.ignoredCount = table.ignoredCount();
    }

    public Table table() {
        return table;
    }

    public Run run() {
        return run;
    }

    /** In path order. */
    public List<ScannedFile> files() {
        return files;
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

    /** False for a folder that holds only notes or sidecars. */
    public boolean holdsData() {
        return !files.isEmpty() || !complete || table.log() != null;
    }

    public void incomplete(String code, String message) {
        run.warn(code, message);
        complete = false;
    }

    void noteUnread(boolean recursive, Formats formats) {
        table.skipped().forEach(this::skip);
        for (Skipped unlisted : table.unlisted()) {
            String path = unlisted.file();
            String name = EntryPath.of(path).name();
            boolean isLink = unlisted.code().equals(StorageException.Code.DANGLING_LINK.id());
            if (unlisted.code().equals(Table.TOO_DEEP) && !recursive) {
                unentered.add(path);
            } else if (unlisted.code().equals(Table.TOO_DEEP)) {
                incomplete(
                        Table.TOO_DEEP,
                        path + " was not scanned: " + unlisted.reason()
                                + "; scan it by itself, or raise octa.drift.max-depth");
            } else if (recursive && (!isLink || formats.byName(name) == null)) {
                incomplete("folder-not-listed", path + " was not scanned: " + unlisted.reason());
            } else if (Formats.hasExtension(name) && formats.byName(name) == null) {
                skip(Skipped.withoutReader(path, formats));
            } else {
                skip(unlisted);
            }
        }
    }

    void add(TableFile file, Outcome outcome) {
        switch (outcome) {
            case Read read when SavedSchemas.isOne(read.schema()) -> ignoredCount++;
            case Read read
            when readsOnlyACover(read.schema()) ->
                skip(
                        Skipped.of(
                                file.entry().path().toString(),
                                new FormatException(
                                        FormatException.Code.AMBIGUOUS,
                                        "its first sheet has one column and may be a cover; name the table's with --sheet (sheet)")));
            case Read read ->
                files.add(new ScannedFile(
                        file.entry(),
                        new ScannedFile.InFile(file, read.reader()),
                        read.schema(),
                        file.columns(read.schema().schema())));
            case Failed failed -> skip(failed.skipped());
        }
    }

    /**
     * Skips each file that ends in a note which neither the baseline has nor half of the other text files. It may be the
     * message of an export that failed.
     */
    public void skipOddEndings(Set<String> known) {
        Map<String, Integer> counts = new HashMap<>();
        long texts = files.stream()
                .filter(file -> file.read() instanceof FileSchema.Inferred)
                .count();
        if (texts == 0) {
            return;
        }
        files.forEach(file ->
                endNotes(file).map(Vocabulary::shape).distinct().forEach(note -> counts.merge(note, 1, Integer::sum)));
        files.removeIf(file -> {
            Optional<FileSchema.Evidence> odd = endNotes(file)
                    .filter(note -> !known.contains(Vocabulary.shape(note)))
                    .filter(note -> 2L * (counts.getOrDefault(Vocabulary.shape(note), 0) - 1) < Math.max(texts - 1, 1))
                    .findFirst();
            odd.ifPresent(note -> skip(Skipped.of(
                    file.name(),
                    new FormatException(
                            FormatException.Code.AMBIGUOUS,
                            "line " + note.line() + ", \"" + note.value() + "\", is no row, total, count or page line;"
                                    + " if it is a footer and no error message, pass --footer-rows (footer_rows)"))));
            return odd.isPresent();
        });
    }

    /** Covers agree with each other, whatever the sheets behind them hold. */
    private static boolean readsOnlyACover(FileSchema schema) {
        return schema instanceof FileSchema.Inferred text
                && text.warnings().stream().anyMatch(warning -> warning.code().equals("first-sheet"));
    }

    private static Stream<FileSchema.Evidence> endNotes(ScannedFile file) {
        return file.read() instanceof FileSchema.Inferred text ? text.endNotes().stream() : Stream.of();
    }

    /** Says what a scan of this one table did not cover. */
    void warnOfGaps() {
        // A table's log may well list no file.
        if (files.isEmpty() && (table.log() == null || table.log().liveFiles() > 0)) {
            incomplete("no-columns", "no file gave columns: " + whyNone());
        } else if (!unentered.isEmpty()) {
            run.warn(
                    TableDrift.SUBFOLDERS_NOT_SCANNED,
                    (unentered.size() == 1
                                    ? "the subfolder " + unentered.getFirst() + " was"
                                    : unentered.size() + " subfolders, such as " + unentered.getFirst() + ", were")
                            + " passed over; subfolders are " + ENTER_SUBFOLDERS);
        }
    }

    boolean hasUnenteredFolders() {
        return !unentered.isEmpty();
    }

    void skip(Skipped why) {
        skipped.put(EntryPath.of(why.file()), why);
        complete &= why.harmless();
    }

    private String whyNone() {
        if (!unentered.isEmpty()) {
            return "the folder has subfolders, which are " + ENTER_SUBFOLDERS;
        }
        if (skipped.isEmpty()) {
            return ignoredCount > 0 ? "there are only sidecar files" : "no file was found";
        }
        return skipped.values().stream().allMatch(file -> file.code().equals("no-reader"))
                ? "no file has a known extension; name their format with --read-as (read_as)"
                : "every file was skipped";
    }
}
