package octa.data.cause;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import octa.data.cell.CellValue;
import octa.data.cell.FloatSpellings;
import octa.data.model.Cause;

/** Numbers and times that lost their last digits. A key below {@link #FLOAT} is a number of places. */
final class Rounded implements ChangePattern {
    private static final int MAX_PLACES = 12;
    private static final int FLOAT = 100;
    private static final int TIMES = 200;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final double SLACK = 1e-6;

    private record Step(long nanos, String name, String tolerance) {}

    /** The finest is last, so that it wins where several fit. */
    private static final List<Step> STEPS = List.of(
            new Step(86_400 * NANOS_PER_SECOND, "days", "1d"),
            new Step(60 * NANOS_PER_SECOND, "minutes", "1min"),
            new Step(NANOS_PER_SECOND, "seconds", "1s"),
            new Step(1_000_000, "milliseconds", "1ms"),
            new Step(1_000, "microseconds", "1us"));

    @Override
    public void look(CellValue older, CellValue newer, PatternCounts counts) {
        if (older.isNumber() && newer.isNumber()) {
            numbers(older.toDouble(), newer.toDouble(), counts);
        } else if (older.isTime()
                && newer.isTime()
                && older.kind == newer.kind
                && Math.abs(older.word - newer.word) <= 86_400) {
            long lost = (older.word - newer.word) * NANOS_PER_SECOND + older.extra - newer.extra;
            long inDay = Math.floorMod(newer.word, 86_400) * NANOS_PER_SECOND + newer.extra;
            for (int i = 0; i < STEPS.size(); i++) {
                long step = STEPS.get(i).nanos;
                if (inDay % step == 0 && lost < step && 2 * lost >= -step) {
                    counts.add(TIMES + i);
                }
            }
        }
    }

    private static void numbers(double older, double newer, PatternCounts counts) {
        double apart = Math.abs(older - newer);
        if (apart > 0 && (float) older == (float) newer && isFloat(newer)) {
            counts.add(FLOAT);
        }
        boolean mayBeCut = newer < older || Math.abs(newer) < Math.abs(older);
        for (int places = 0; apart > 0 && places <= MAX_PLACES; places++) {
            double scale = FloatSpellings.powerOfTen(places);
            if (apart * scale > (mayBeCut ? 1 - SLACK : 0.5 + SLACK) || Math.abs(newer) * scale > 1e15) {
                return;
            }
            if (Math.rint(newer * scale) / scale == newer) {
                counts.add(places);
            }
        }
    }

    /** Whether it is a 32-bit float, or the shortest spelling of one. */
    private static boolean isFloat(double number) {
        return (float) number == number || Double.parseDouble(Float.toString((float) number)) == number;
    }

    @Override
    public Optional<Cause> explain(PatternCounts counts, Subject subject) {
        String column = subject.column();
        Optional<PatternCounts.Count> places = counts.commonest(count -> count.key != FLOAT);
        Optional<PatternCounts.Count> floats = counts.commonest(count -> count.key == FLOAT);
        if (floats.isPresent()
                && floats.get().rows > places.map(count -> count.rows).orElse(0L)) {
            String option = Subject.option("--tolerance", column + "=2e-7");
            return Optional.of(
                    subject.cause("rounded", floats.get().rows, column + " was rounded to a 32-bit float", option));
        }
        return places.map(count -> {
            int key = (int) count.key;
            String to = key >= TIMES
                    ? STEPS.get(key - TIMES).name
                    : key == 0 ? "whole numbers" : key == 1 ? "1 place" : key + " places";
            String option = key >= TIMES
                    ? Subject.option("--tolerance", column + "=" + STEPS.get(key - TIMES).tolerance)
                    : Subject.option(
                            "--abs-tolerance",
                            column + "=" + BigDecimal.valueOf(1, key).toPlainString());
            return subject.cause("rounded", count.rows, column + " was rounded or cut to " + to, option);
        });
    }
}
