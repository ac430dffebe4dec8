package octa.data.cause;

import java.util.Locale;
import java.util.Optional;
import octa.data.cell.CellKind;
import octa.data.cell.CellValue;
import octa.data.model.Cause;

/** Text that is the same but for spaces at its ends, its case, or its leading zeros. */
enum Respelled implements ChangePattern {
    TRIMMED,
    CASE,
    ZEROS;

    @Override
    public void look(CellValue older, CellValue newer, PatternCounts counts) {
        if (!(older.isString() || newer.isString())
                || !isTextual(older)
                || !isTextual(newer)
                || !mayFit(older, newer)) {
            return;
        }
        String was = text(older);
        String now = text(newer);
        boolean fits = switch (this) {
            case TRIMMED -> !was.equals(now) && was.strip().equals(now.strip());
            case CASE -> !was.equals(now) && was.toUpperCase(Locale.ROOT).equals(now.toUpperCase(Locale.ROOT));
            case ZEROS ->
                was.length() > now.length()
                        && !now.isEmpty()
                        && was.endsWith(now)
                        && was.chars().limit(was.length() - now.length()).allMatch(digit -> digit == '0');
        };
        if (fits) {
            counts.add(0);
        }
    }

    /** A look at the ends spares decoding nearly all text that does not fit. */
    private boolean mayFit(CellValue older, CellValue newer) {
        return switch (this) {
            case TRIMMED -> isPadded(older) || isPadded(newer);
            case CASE ->
                older.kind == CellKind.STRING
                        && newer.kind == CellKind.STRING
                        && (older.to - older.from == newer.to - newer.from
                                ? ((older.bytes[older.to - 1] ^ newer.bytes[newer.to - 1]) & ~0x20) == 0
                                        || older.bytes[older.to - 1] < 0
                                        || newer.bytes[newer.to - 1] < 0
                                : !Miscoded.isAscii(older) || !Miscoded.isAscii(newer));
            case ZEROS -> older.kind == CellKind.STRING && older.bytes[older.from] == '0';
        };
    }

    private static boolean isPadded(CellValue cell) {
        return cell.kind == CellKind.STRING
                && ((cell.bytes[cell.from] & 0xFF) <= ' ' || (cell.bytes[cell.to - 1] & 0xFF) <= ' ');
    }

    /** A loader may also have made a number of it. */
    private static boolean isTextual(CellValue cell) {
        return cell.isString() || cell.kind == CellKind.INTEGER;
    }

    private static String text(CellValue cell) {
        return cell.isString() ? cell.text() : Long.toString(cell.word);
    }

    @Override
    public Optional<Cause> explain(PatternCounts counts, Subject subject) {
        String column = subject.column();
        return counts.commonest(_ -> true).map(count -> switch (this) {
            case TRIMMED ->
                subject.cause(
                        "trimmed",
                        count.rows,
                        column + " differs only by spaces at the ends",
                        Subject.option("--trim", column));
            case CASE ->
                subject.cause(
                        "case", count.rows, column + " differs only by case", Subject.option("--fold-case", column));
            case ZEROS ->
                subject.cause(
                        "zeros",
                        count.rows,
                        column + " lost its leading zeros",
                        Subject.option("--type", column + "=number"));
        });
    }
}
