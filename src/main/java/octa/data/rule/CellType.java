package octa.data.rule;

import java.util.Locale;

/** What the user says that a column holds, whatever its files make of it. */
public enum CellType {
    TEXT,
    NUMBER,
    BOOLEAN,
    DATE,
    TIMESTAMP;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
