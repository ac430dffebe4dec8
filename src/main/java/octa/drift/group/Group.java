package octa.drift.group;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import octa.drift.model.KnownColumns;
import octa.drift.model.ScannedFile;
import octa.drift.model.Variant;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.ListOf;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Struct;
import octa.schema.Types;
import octa.storage.model.Entry;

/** A variant while files are being grouped. It starts as files with equal columns, and may absorb other groups. */
public final class Group {
    /** Largest first, then by first path. */
    static final Comparator<Group> RANK = (one, other) -> one.files.size() == other.files.size()
            ? ScannedFile.PATH_ORDER.compare(one.first, other.first)
            : other.files.size() - one.files.size();

    private final List<ScannedFile> files;
    private ScannedFile first;
    private KnownColumns shape;

    /** The columns and nested fields sorted by name, so that two groups can be compared position by position. */
    private Struct sorted;

    /** The files have one schema, and are in path order. */
    Group(List<ScannedFile> files) {
        this.files = new ArrayList<>(files);
        this.first = files.getFirst();
        boolean inferred = true;
        boolean ordered = false;
        for (ScannedFile file : files) {
            KnownColumns own = file.shape();
            inferred &= own.inferred();
            ordered |= own.ordered();
        }
        this.shape = new KnownColumns(first.schema(), inferred, ordered);
        this.sorted = sorted(shape.schema().columns());
    }

    public KnownColumns shape() {
        return shape;
    }

    Struct sorted() {
        return sorted;
    }

    /** In path order once {@link #finish} has run. */
    public List<ScannedFile> files() {
        return files;
    }

    /** Whether the two differ only in what inference left open. */
    boolean accepts(Group other) {
        KnownColumns theirs = other.shape;
        return (shape.inferred() || theirs.inferred())
                && (!shape.ordered()
                        || !theirs.ordered()
                        || sameNames(shape.schema().columns(), theirs.schema().columns()))
                && agree(sorted, other.sorted, theirs.inferred());
    }

    void takeIn(Group other) {
        KnownColumns joined = other.shape.inferred() ? shape.completedBy(other.shape) : other.shape;
        if (!joined.schema().equals(shape.schema())) {
            sorted = sorted(joined.schema().columns());
        }
        shape = joined;
        files.addAll(other.files);
        if (ScannedFile.PATH_ORDER.compare(other.first, first) < 0) {
            first = other.first;
        }
    }

    void finish() {
        files.sort(ScannedFile.PATH_ORDER);
    }

    public Variant toVariant() {
        List<String> names = new ArrayList<>(files.size());
        var times = new LongSummaryStatistics();
        for (ScannedFile file : files) {
            names.add(file.name());
            if (file.entry().modifiedNanos() != Entry.UNKNOWN_TIME) {
                times.accept(file.entry().modifiedNanos());
            }
        }
        boolean timed = times.getCount() > 0;
        return new Variant(
                names,
                shape.schema(),
                timed ? Instant.ofEpochSecond(0, times.getMin()) : null,
                timed ? Instant.ofEpochSecond(0, times.getMax()) : null);
    }

    private boolean agree(DataType mine, DataType theirs, boolean theirsInferred) {
        if ((mine == Simple.NULL && shape.inferred()) || (theirs == Simple.NULL && theirsInferred)) {
            return true;
        }
        if (mine instanceof ListOf one && theirs instanceof ListOf other) {
            return one.layout() == other.layout() && agree(one.element(), other.element(), theirsInferred);
        }
        if (!(mine instanceof Struct(List<Column> one) && theirs instanceof Struct(List<Column> other))) {
            return mine.equals(theirs);
        }
        boolean agree = one.size() == other.size();
        for (int i = 0; agree && i < one.size(); i++) {
            agree = agree(one.get(i).type(), other.get(i).type(), theirsInferred)
                    && one.get(i).name().equals(other.get(i).name());
        }
        return agree;
    }

    private static boolean sameNames(List<Column> one, List<Column> other) {
        boolean same = one.size() == other.size();
        for (int i = 0; same && i < one.size(); i++) {
            same = one.get(i).name().equals(other.get(i).name());
        }
        return same;
    }

    private static Struct sorted(List<Column> columns) {
        List<Column> sorted = new ArrayList<>(columns.size());
        for (Column column : columns) {
            sorted.add(new Column(column.name(), sorted(column.type())));
        }
        sorted.sort(Comparator.comparing(Column::name));
        return new Struct(sorted);
    }

    private static DataType sorted(DataType type) {
        return type instanceof Struct struct ? sorted(struct.fields()) : Types.mapChildren(type, Group::sorted);
    }
}
