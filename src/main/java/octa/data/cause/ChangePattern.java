package octa.data.cause;

import java.util.Optional;
import octa.data.cell.CellValue;
import octa.data.model.Cause;

/** One way in which a migration changes cells. It has no state of its own. */
interface ChangePattern {
    /** Counts a pair of cells that differ, if it shows the pattern. */
    void look(CellValue older, CellValue newer, PatternCounts counts);

    /** Its best account of the counts, however few rows that explains. */
    Optional<Cause> explain(PatternCounts counts, Subject subject);
}
