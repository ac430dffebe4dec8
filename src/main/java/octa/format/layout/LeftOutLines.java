package octa.format.layout;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import octa.format.infer.Findings;
import octa.format.text.Cells;

/** Collects the lines that were left out by a guess, and names them in a warning for each reason. */
final class LeftOutLines implements Omission.Listener {
    private static final int MAX_RANGES = 5;

    private record Range(long first, long last) {
        @Override
        public String toString() {
            return first == last ? Long.toString(first) : first + "-" + last;
        }
    }

    private static final class Lines {
        final List<Range> ranges = new ArrayList<>();
        long more;
    }

    private final Map<Omission, Lines> byReason = new EnumMap<>(Omission.class);

    @Override
    public void leftOut(Cells row, Omission why) {
        Lines lines = byReason.computeIfAbsent(why, _ -> new Lines());
        if (!lines.ranges.isEmpty() && lines.ranges.getLast().last() + 1 == row.line()) {
            lines.ranges.add(new Range(lines.ranges.removeLast().first(), row.lastLine()));
        } else if (lines.ranges.size() < MAX_RANGES) {
            lines.ranges.add(new Range(row.line(), row.lastLine()));
        } else {
            lines.more++;
        }
    }

    void warn(String unit, Findings findings) {
        byReason.forEach((why, lines) -> {
            boolean one =
                    lines.ranges.getFirst().first() == lines.ranges.getLast().last();
            String numbers = lines.ranges.stream().map(Range::toString).collect(Collectors.joining(", "));
            findings.warn(
                    "lines-left-out",
                    why.option,
                    unit + (one ? " " : "s ") + numbers + (lines.more > 0 ? " and " + lines.more + " more" : "")
                            + (one ? " was" : " were") + " left out as " + why.words + "; " + why.option
                            + " settles it");
        });
    }
}
