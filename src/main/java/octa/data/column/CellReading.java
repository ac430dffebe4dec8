package octa.data.column;

import java.util.Set;
import octa.data.model.Both;

/**
 * How the cells of one node become canonical.
 *
 * @param kind what its text is read as, where it can be
 * @param mergesEmpty whether the empty string becomes null
 * @param zoneStep in seconds: what stays of a timestamp whose zone is in doubt is its remainder by this
 */
public record CellReading(
        ValueKind kind, Both<Side> sides, boolean mergesEmpty, Clock clock, int zoneStep, Set<Doubt> doubts) {
    /** How one side writes its text. */
    public record Side(boolean decimalComma, boolean monthFirst, Blanks blanks) {}

    /** What a cell with nothing in it stands for. */
    public enum Blanks {
        /** Null, or the empty string: the side cannot show which. */
        EITHER,
        /** The empty string if it is in quotes, and otherwise null. */
        BY_QUOTES,
        /** The empty string, since the side has a word for null. */
        EMPTY
    }

    /** Which timestamps are moved to the other kind, in the zone that the user named. */
    public enum Clock {
        NONE,
        /** Instants become the time on the wall, so an hour that occurs twice fits either. */
        INSTANTS_TO_LOCAL,
        /** The same, and those that declare nothing are instants. */
        ALL_TO_LOCAL,
        /** For a column in which both sides have instants, which must stay apart. */
        LOCAL_TO_INSTANTS
    }

    public boolean hidesValues() {
        return doubts.stream().anyMatch(Doubt::hidesValues);
    }
}
