package octa.data.column;

import octa.data.model.Role;

/** A column or a struct's field that only one side has. */
public final class OneSided {
    private final Role side;
    private final String path;
    private final boolean mayBeOmitted;
    private volatile boolean hasValue;

    /** {@code mayBeOmitted} if the other side is JSON, whose writers leave out what is always null. */
    OneSided(Role side, String path, boolean mayBeOmitted) {
        this.side = side;
        this.path = path;
        this.mayBeOmitted = mayBeOmitted;
    }

    public Role side() {
        return side;
    }

    public String path() {
        return path;
    }

    public void noteValue() {
        if (!hasValue) {
            hasValue = true;
        }
    }

    /** Known once every row has been read. */
    boolean isADifference() {
        return hasValue || !mayBeOmitted;
    }
}
