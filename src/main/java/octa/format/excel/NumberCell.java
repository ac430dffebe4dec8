package octa.format.excel;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalTime;
import octa.format.excel.CellFormats.Kind;

/** Spells a cell's number as a clean text table would, so that one inference serves both. */
final class NumberCell {
    private static final long DAY_MILLIS = 86_400_000;
    private static final long EPOCH_1900 = LocalDate.of(1899, 12, 30).toEpochDay();
    private static final long EPOCH_1904 = LocalDate.of(1904, 1, 1).toEpochDay();
    /** The last day that can be shown, in the year 9999. */
    private static final double MAX_SERIAL = 2_958_466;
    /** A sheet shows 15 digits, and stores 1.1 as 1.1000000000000001. */
    private static final MathContext SHOWN = new MathContext(15);

    private NumberCell() {}

    /** Text that is no number stays as it is. An {@code exact} number is not rounded to what a sheet shows. */
    static String text(String stored, Kind kind, boolean from1904, boolean exact) {
        if (kind == Kind.NUMBER && Xml.index(stored) > 0 && stored.charAt(0) != '0') {
            return stored;
        }
        double value;
        try {
            value = Double.parseDouble(stored);
        } catch (NumberFormatException _) {
            return stored;
        }
        if (!Double.isFinite(value)) {
            return stored;
        }
        // Excel shows no date before its epoch, but other programs write them.
        boolean isTemporal = kind != Kind.NUMBER && value < MAX_SERIAL && value > -690_000;
        if (isTemporal) {
            return temporal(value, kind, from1904);
        }
        return exact ? exact(stored, value) : number(stored, value);
    }

    /** Some writers store integers that are too long for a double. */
    private static String exact(String stored, double value) {
        if (stored.matches("-?[1-9]\\d*")) {
            return stored;
        }
        return value == Math.rint(value) ? number(stored, value) : Double.toString(value);
    }

    private static String number(String stored, double value) {
        if (value == Math.rint(value)) {
            return Math.abs(value) < 0x1p63 ? Long.toString((long) value) : Double.toString(value);
        }
        if (stored.length() <= SHOWN.getPrecision()) {
            return stored;
        }
        BigDecimal shown = BigDecimal.valueOf(value).round(SHOWN).stripTrailingZeros();
        return shown.scale() > 0 ? shown.toString() : stored;
    }

    private static String temporal(double serial, Kind kind, boolean from1904) {
        long millis = Math.round(serial * DAY_MILLIS);
        long days = Math.floorDiv(millis, DAY_MILLIS);
        LocalTime time = LocalTime.ofNanoOfDay(Math.floorMod(millis, DAY_MILLIS) * 1_000_000);
        if (days == 0 && (kind == Kind.TIME || kind == Kind.ELAPSED)) {
            return time.toString();
        }
        if (kind == Kind.ELAPSED) {
            return millis < 0
                    ? "-" + temporal(-serial, kind, from1904)
                    : (24 * days + time.getHour()) + time.toString().substring(2);
        }
        // The 1900 system counts a 29 February 1900, which never was.
        long epoch = from1904 ? EPOCH_1904 : EPOCH_1900 + (days > 0 && days < 60 ? 1 : 0);
        LocalDate date = LocalDate.ofEpochDay(epoch + days);
        return kind == Kind.DATE && time.equals(LocalTime.MIDNIGHT) ? date.toString() : date + " " + time;
    }
}
