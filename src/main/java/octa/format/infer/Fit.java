package octa.format.infer;

import java.util.EnumSet;
import java.util.Set;
import octa.format.Notation.DateFormat;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;

/** The ways in which a value can be read, as bits. A column can be read in the ways that all of its values can. */
public final class Fit {
    static final int INT8 = 1;
    static final int INT16 = 1 << 1;
    static final int INT32 = 1 << 2;
    static final int INT64 = 1 << 3;
    static final int UINT8 = 1 << 4;
    static final int UINT16 = 1 << 5;
    static final int UINT32 = 1 << 6;
    static final int UINT64 = 1 << 7;
    static final int FLOAT16 = 1 << 8;
    static final int FLOAT32 = 1 << 9;
    static final int FLOAT64 = 1 << 10;
    /** A decimal type that has enough digits. */
    static final int DECIMAL = 1 << 11;

    static final int NUMBERS = (1 << 12) - 1;

    static final int BOOLEAN = 1 << 12;
    static final int DATE = 1 << 13;
    static final int LOCAL_TIMESTAMP = 1 << 14;
    static final int ZONED_TIMESTAMP = 1 << 15;
    static final int DATES = DATE | LOCAL_TIMESTAMP | ZONED_TIMESTAMP;
    static final int TIME = 1 << 16;
    static final int SECONDS = 1 << 17;
    static final int MILLISECONDS = 1 << 18;
    static final int NANOSECONDS = 1 << 19;
    static final int UNITS = SECONDS | MILLISECONDS | NANOSECONDS;
    static final int STRUCT = 1 << 20;
    static final int LIST = 1 << 21;
    static final int SAME_LENGTH = 1 << 22;
    /** All of the bits above. The rest say how a value is written. */
    static final int TYPES = (1 << 23) - 1;

    static final int YEAR_FIRST_DASHES = 1 << 23;
    static final int YEAR_FIRST_SLASHES = 1 << 24;
    static final int DAY_FIRST_DOTS = 1 << 25;
    static final int DAY_FIRST = 1 << 26;
    static final int MONTH_FIRST = 1 << 27;
    static final int MONTH_NAME = 1 << 28;
    static final int YEAR_FIRST_DOTS = 1 << 29;
    static final int YEAR_FIRST_KANJI = 1 << 30;
    static final int DATE_SPELLINGS = 0xFF * YEAR_FIRST_DASHES;
    static final int TEMPORAL = DATES | TIME | UNITS | DATE_SPELLINGS;

    /** {@link #NUMBERS} are for a decimal point. They repeat this far to the left for a decimal comma. */
    static final int COMMA_SHIFT = 32;

    static final long COMMA_NUMBERS = (long) NUMBERS << COMMA_SHIFT;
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
