package octa.data.part;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import octa.data.model.Role;
import octa.format.Value;
import octa.run.Run;
import org.jspecify.annotations.Nullable;

/** One side of one pair of tables, wherever its rows lie. */
public interface TableSide {
    /**
     * What opening a side needs.
     *
     * @param partitions says which partitions may hold rows that meet the conditions
     * @param bySample whether the columns of a large text file may be taken from its first rows
     */
    record Opening(
            Role side,
            Predicate<Map<String, Value>> partitions,
            boolean bySample,
            Omissions omissions,
            Tasks tasks,
            Run run) {}

    /**
     * A side's parts. Those that could not be opened are among the omissions.
     *
     * @param declared the columns that the table has whatever its parts, as a log gives them; null if there are none
     */
    record Opened(
            List<Part> parts,
            @Nullable List<PartColumn> declared,
            @Nullable Long version,
            @Nullable String snapshot,
            long filesLeftOut) {
        public static final Opened NOTHING = new Opened(List.of(), null, null, 0);

        public Opened(
                List<Part> parts, @Nullable List<PartColumn> declared, @Nullable Long version, long filesLeftOut) {
            this(parts, declared, version, null, filesLeftOut);
        }

        /** How many files were not read, since the other side is another version that has them too. */
        public long filesShared() {
            return parts.stream().filter(CommonFiles.Unread.class::isInstance).count();
        }
    }

    /** How many parts it has, and their bytes, before any is opened. */
    long count();

    long size();

    Opened open(Opening opening);
}
