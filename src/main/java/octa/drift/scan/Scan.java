package octa.drift.scan;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import octa.drift.model.DriftRequest;
import octa.drift.model.TableDrift;
import octa.drift.scan.FileReading.Outcome;
import octa.error.OctaException;
import octa.format.Formats;
import octa.run.Run;
import octa.run.Workers;
import octa.storage.Folder;
import octa.table.Table;
import octa.table.TableFile;

/** Reads the columns of every file of some tables, many files at once. */
public final class Scan {
    private final DriftRequest.Selection selection;
    private final Formats formats;
    private final FileReading reading;
    private final Workers workers;
    private final Run run;

    public Scan(DriftRequest.Selection selection, Formats formats, FileReading reading, Workers workers, Run run) {
        this.selection = selection;
        this.formats = formats;
        this.reading = reading;
        this.workers = workers;
        this.run = run;
    }

    public List<TableScan> read(Folder folder, List<Table> tables) {
        List<TableScan> scans = new ArrayList<>();
        for (Table table : tables) {
            var scan = new TableScan(table, selection.per() == null ? run : run.part(TableDrift.path(table) + ": "));
            scan.noteUnread(selection.recursive(), formats);
            scans.add(scan);
        }
        List<TableFile> files =
                tables.stream().flatMap(table -> table.files().stream()).toList();
        boolean filtered =
                !selection.include().isEmpty() || !selection.exclude().isEmpty();
        if (filtered && files.isEmpty() && scans.stream().allMatch(TableScan::complete)) {
            throw new OctaException(folder.location() + ": the include and exclude patterns leave no file"
                    + (scans.stream().anyMatch(TableScan::hasUnenteredFolders)
                            ? "; its subfolders are scanned only with --recursive"
                            : ""));
        }
        run.progress().expect(files.size(), files.stream().mapToLong(Scan::size).sum());
        Iterator<Outcome> outcomes = workers.map(files, this::read).iterator();
        for (TableScan scan : scans) {
            scan.table().files().forEach(file -> scan.add(file, outcomes.next()));
            if (selection.per() == null || scan.holdsData()) {
                scan.warnOfGaps();
            }
        }
        return scans;
    }

    private Outcome read(TableFile file) {
        Outcome outcome = reading.read(file.entry().path().toString(), file.open());
        run.progress().filesDone(1);
        run.progress().bytesDone(size(file));
        return outcome;
    }

    private static long size(TableFile file) {
        return Math.max(file.entry().size(), 0);
    }
}
