package octa.data;

import java.util.List;
import java.util.Optional;
import octa.data.model.Both;
import octa.data.model.DataRequest;
import octa.data.part.CommonFiles;
import octa.data.part.FileTable;
import octa.data.rule.Rules;
import octa.error.OctaException;
import octa.table.Table;

/** The rules for two sides that are one place, which only two versions of a table may be. */
final class Versions {
    private Versions() {}

    /** Among many tables, one that nobody wrote to in between is simply unchanged. */
    static void checkDiffer(Both<List<Table>> listed, Both<String> locations, DataRequest request) {
        if (request.per() != null && request.per() != DataRequest.Per.FILE) {
            return;
        }
        Table.Log older = listed.older().getFirst().log();
        Table.Log newer = listed.newer().getFirst().log();
        if (older != null && newer != null && older.isSameVersionAs(newer)) {
            throw new OctaException(locations.newer() + ": both sides are "
                    + (older.snapshot() == null ? "version " + older.version() : "snapshot " + older.snapshot())
                    + ", and a table cannot vouch for itself");
        }
    }

    /** Conditions must look at every row, and a rename can make the same file differ. */
    static TablePair sharingFiles(TablePair pair, Rules rules) {
        if (!rules.where().isEmpty()
                || !rules.renames().isEmpty()
                || !(pair.sides().older().orElse(null) instanceof FileTable older)
                || !(pair.sides().newer().orElse(null) instanceof FileTable newer)) {
            return pair;
        }
        CommonFiles common = CommonFiles.of(new Both<>(older.table(), newer.table()), older.opener());
        return new TablePair(pair.path(), new Both<>(older, newer).map(side -> Optional.of(side.with(common))));
    }
}
