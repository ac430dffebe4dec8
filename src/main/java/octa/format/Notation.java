package octa.format;

import java.util.Set;

/**
 * How the values of one column are written.
 *
 * @param grouped whether some number has thousands separators
 * @param dates the formats that fit all of its values: two where day and month cannot be told apart, and none where
 *     the values are not dates or timestamps
 */
public record Notation(boolean decimalComma, boolean grouped, Set<DateFormat> dates) {
    public static final Notation PLAIN = new Notation(false, false, Set.of());

    /** A year that comes last may have two digits. A weekday may come before a date, and a time may follow it. */
    public enum DateFormat {
        /** 2026-10-14 */
        YEAR_FIRST_DASHES("Y-M-D"),
        /** 2026/10/14 */
        YEAR_FIRST_SLASHES("Y/M/D"),
        /** 14.10.2026, or 14. 10. 2026 */
        DAY_FIRST_DOTS("D.M.Y"),
        /** 14/10/2026, or with dashes */
        DAY_FIRST("D/M/Y"),
        /** 10/14/2026, or with dashes */
        MONTH_FIRST("M/D/Y"),
        /** 14-Oct-2026, 14 October 2026, 14OCT2026, Oct 14, 2026 or 2026-Oct-14 */
        MONTH_NAME("with the month's name"),
        /** 2026.10.14 */
        YEAR_FIRST_DOTS("Y.M.D"),
        /** 2026年10月14日 */
        YEAR_FIRST_KANJI("Y年M月D日");

        private final String text;

        DateFormat(String text) {
            this.text = text;
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
