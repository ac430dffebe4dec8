package octa.report.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import octa.compare.model.Comparison;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.format.FileNames;

/** Watches the rows of a comparison for data files that differ, and then names the command that compares their data. */
final class DataHint {
    private static final Pattern SAFE_IN_A_SHELL = Pattern.compile("[\\w@%+=:,./-]+");

    private boolean anyDiffers;

    // The data files that only one side has. Their names are summed, so that none has to be kept.
    private final long[] unpaired = new long[2];
    private final long[] nameSums = new long[2];

    void add(Row row) {
        boolean relevant = row.status() == Status.DIFFERENT || row.status() == Status.MISSING;
        if (!relevant || row.copies().size() != 2) {
            return;
        }
        String path = row.path().toString();
        if (!FileNames.showsRows(path)) {
            return;
        }
        if (row.status() == Status.DIFFERENT) {
            anyDiffers = true;
        } else {
            int side = row.copies().getFirst() instanceof Copy.Listed ? 0 : 1;
            unpaired[side]++;
            nameSums[side] += FileNames.withoutExtensions(path).hashCode();
        }
    }

    /** Empty unless two real folders hold data files that differ, or that may have been rewritten under new names. */
    Optional<String> command(Comparison result) {
        boolean rewritten = unpaired[0] > 0 && unpaired[1] > 0;
        if (!(anyDiffers || rewritten)
                || !result.folders().stream().allMatch(side -> side.kind().equals("folder"))) {
            return Optional.empty();
        }
        List<String> words = new ArrayList<>(List.of("octa", "--compare-data"));
        result.folders().forEach(side -> words.add(side.location()));
        // Parts with new names cannot be paired one by one, but those that only changed their format can.
        boolean newNames = rewritten && nameSums[0] != nameSums[1] && !anyDiffers;
        words.addAll(List.of("--per", newNames ? "folder" : "file"));
        result.scope().common().include().forEach(pattern -> words.add("--include=" + pattern));
        result.scope().common().exclude().forEach(pattern -> words.add("--exclude=" + pattern));
        return Optional.of(words.stream().map(DataHint::quoted).collect(Collectors.joining(" ")));
    }

    private static String quoted(String word) {
        return SAFE_IN_A_SHELL.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
