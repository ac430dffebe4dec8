package octa.format.infer;

import java.util.EnumSet;
import java.util.Set;
import octa.format.Notation.DateFormat;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;

/** The ways in which a value can be read, as bits. A column can be read in the ways that all of its values can. */
public final class Fit {
    public static final int INT8 = 1;
    public static final int INT16 = 1 << 1;
    public static final int INT32 = 1 << 2;
    public static final int INT64 = 1 << 3;
    public static final int UINT8 = 1 << 4;
    public static final int UINT16 = 1 << 5;
    public static final int UINT32 = 1 << 6;
    public static final int UINT64 = 1 << 7;
    public static final int FLOAT16 = 1 << 8;
    public static final int FLOAT32 = 1 << 9;
    public static final int FLOAT64 = 1 << 10;
    /** Given enough digits. */
    public static final int DECIMAL = 1 << 11;

    public static final int NUMBERS = (1 << 12) - 1;

    public static final int BOOLEAN = 1 << 12;
    public static final int DATE = 1 << 13;
    public static final int LOCAL_TIMESTAMP = 1 << 14;
    public static final int ZONED_TIMESTAMP = 1 << 15;
    public static final int DATES = DATE | LOCAL_TIMESTAMP | ZONED_TIMESTAMP;
    public static final int TIME = 1 << 16;
    public static final int SECONDS = 1 << 17;
    public static final int MILLISECONDS = 1 << 18;
    public static final int NANOSECONDS = 1 << 19;
    public static final int UNITS = SECONDS | MILLISECONDS | NANOSECONDS;
    public static final int STRUCT = 1 << 20;
    public static final int LIST = 1 << 21;
    public static final int SAME_LENGTH = 1 << 22;
    /** All of the above: what is left to know once a column's spelling is chosen. */
    public static final int TYPES = (1 << 23) - 1;

    public static final int YEAR_FIRST_DASHES = 1 << 23;
    public static final int YEAR_FIRST_SLASHES = 1 << 24;
    public static final int DAY_FIRST_DOTS = 1 << 25;
    public static final int DAY_FIRST = 1 << 26;
    public static final int MONTH_FIRST = 1 << 27;
    public static final int MONTH_NAME = 1 << 28;
    public static final int DATE_SPELLINGS = (1 << 29) - YEAR_FIRST_DASHES;
    public static final int TEMPORAL = DATES | TIME | UNITS | DATE_SPELLINGS;

    /** {@link #NUMBERS} are for a decimal point. They repeat this far to the left for a decimal comma. */
    public static final int COMMA_SHIFT = 32;

    public static final long COMMA_NUMBERS = (long) NUMBERS << COMMA_SHIFT;
    public static final long ALL = TYPES | DATE_SPELLINGS | COMMA_NUMBERS;

    private static final DataType TIME_TYPE = new DataType.Time(Unit.MICROSECOND);
    private static final DataType LOCAL_TYPE = new DataType.Timestamp(Unit.MICROSECOND, null);
    private static final DataType ZONED_TYPE = new DataType.Timestamp(Unit.MICROSECOND, "UTC");

    private Fit() {}

    /** Dates have a type in common only while they have a spelling in common. */
    public static long both(long one, long other) {
        long fits = one & other;
        boolean dates = (fits & DATES) != 0 && (fits & DATE_SPELLINGS) != 0;
        return dates || (fits & TIME) != 0 ? fits : fits & ~TEMPORAL;
    }

    /** The bits of the spellings are in the order of {@link DateFormat}. */
    static Set<DateFormat> dateFormats(long fits) {
        Set<DateFormat> formats = EnumSet.allOf(DateFormat.class);
        formats.removeIf(format -> (fits & bit(format)) == 0);
        return formats;
    }

    @SuppressWarnings("EnumOrdinal")
    static int bit(DateFormat format) {
        return YEAR_FIRST_DASHES << format.ordinal();
    }

    static int resolve(long fits, boolean decimalComma) {
        return (int) (decimalComma ? (fits & TYPES & ~NUMBERS) | fits >>> COMMA_SHIFT : fits & TYPES);
    }

    static DataType narrowest(int fits) {
        if ((fits & BOOLEAN) != 0) {
            return Simple.BOOLEAN;
        }
        if ((fits & (INT64 | FLOAT64)) != 0) {
            return (fits & INT64) != 0 ? Simple.INT64 : Simple.FLOAT64;
        }
        if ((fits & (DATE | TIME)) != 0) {
            return (fits & DATE) != 0 ? Simple.DATE32 : TIME_TYPE;
        }
        if ((fits & DATES) != 0) {
            return (fits & LOCAL_TIMESTAMP) != 0 ? LOCAL_TYPE : ZONED_TYPE;
        }
        return Simple.UTF8;
    }
}
