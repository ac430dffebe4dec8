package octa.data.cause;

import java.nio.charset.Charset;
import java.util.Optional;
import java.util.stream.IntStream;
import octa.data.cell.CellKind;
import octa.data.cell.CellValue;
import octa.data.model.Cause;

/** Text that went through the wrong encoding. */
final class Miscoded implements ChangePattern {
    private static final int NEW_IS_LATIN = 2;
    private static final int OLD_IS_LATIN = 1;
    private static final int QUESTION_MARKS = 0;

    @Override
    public void look(CellValue older, CellValue newer, PatternCounts counts) {
        if (older.kind != CellKind.STRING || newer.kind != CellKind.STRING || isAscii(older)) {
            return;
        }
        if (isReadAsLatin(older, newer.text())) {
            counts.add(NEW_IS_LATIN);
        } else if (isReadAsLatin(newer, older.text())) {
            counts.add(OLD_IS_LATIN);
        } else if (lostCharacters(older.text(), newer.text())) {
            counts.add(QUESTION_MARKS);
        }
    }

    static boolean isAscii(CellValue cell) {
        int all = 0;
        for (int at = cell.from; at < cell.to; at++) {
            all |= cell.bytes[at];
        }
        return all >= 0;
    }

    /** Latin-1 and Windows-1252 differ in a few bytes, and decoders disagree on those that the second lacks. */
    private static boolean isReadAsLatin(CellValue utf8, String misread) {
        if (misread.length() != utf8.to - utf8.from) {
            return false;
        }
        var windows = new String(utf8.bytes, utf8.from, misread.length(), Charset.forName("windows-1252"));
        return IntStream.range(0, misread.length())
                .allMatch(at -> misread.charAt(at) == windows.charAt(at)
                        || misread.charAt(at) == (utf8.bytes[utf8.from + at] & 0xFF));
    }

    /** Whether some characters that are not ASCII became one or more question marks or U+FFFD, and nothing else changed. */
    private static boolean lostCharacters(String older, String newer) {
        int was = 0;
        int now = 0;
        while (was < older.length() || now < newer.length()) {
            if (was < older.length()
                    && now < newer.length()
                    && older.charAt(was) == newer.charAt(now)
                    && !isMark(newer.charAt(now))) {
                was++;
                now++;
                continue;
            }
            int marks = now;
            while (now < newer.length() && isMark(newer.charAt(now))) {
                now++;
            }
            // The lost characters end where the text goes on alike.
            int lost = was;
            while (was < older.length()
                    && (older.charAt(was) > 0x7F || older.charAt(was) == '?')
                    && (was == lost || now == newer.length() || older.charAt(was) != newer.charAt(now))) {
                was++;
            }
            if (now == marks || was == lost) {
                return false;
            }
        }
        return true;
    }

    private static boolean isMark(char next) {
        return next == '?' || next == '\uFFFD';
    }

    @Override
    public Optional<Cause> explain(PatternCounts counts, Subject subject) {
        return counts.commonest(_ -> true).map(count -> {
            String claim = count.key == QUESTION_MARKS
                    ? " has ? in place of characters that are not ASCII"
                    : " holds UTF-8 that was read as Latin-1" + (count.key == OLD_IS_LATIN ? " on the old side" : "");
            return subject.cause("encoding", count.rows, subject.column() + claim, null);
        });
    }
}
