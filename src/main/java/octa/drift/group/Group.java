package octa.drift.group;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import octa.drift.column.KnownColumns;
import octa.drift.model.ScannedFile;
import octa.drift.model.Variant;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Struct;
import octa.schema.Types;

/** A variant while files are being grouped. It starts as files with equal columns, and may absorb other groups. */
final class Group {
    /** Largest first, then by first path. */
    static final Comparator<Group> RANK = (one, other) -> one.files.size() == other.files.size()
            ? ScannedFile.PATH_ORDER.compare(one.first, other.first)
            : other.files.size() - one.files.size();

    private final List<ScannedFile> files;
    private ScannedFile first;
    private KnownColumns shape;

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
    }

    KnownColumns shape() {
        return shape;
    }

    /** The columns and nested fields sorted by name, so that two groups can be compared position by position. */
    Struct sorted() {
        return sorted(shape.schema().columns());
    }

    void takeIn(Group other) {
        shape = other.shape.inferred() ? shape.completedBy(other.shape) : other.shape;
        files.addAll(other.files);
        if (ScannedFile.PATH_ORDER.compare(other.first, first) < 0) {
            first = other.first;
        }
    }

    Variant toVariant() {
        files.sort(ScannedFile.PATH_ORDER);
        return Variant.of(files, shape);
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
