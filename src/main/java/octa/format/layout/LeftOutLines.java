package octa.format.layout;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import octa.format.FileSchema;
import octa.format.infer.Findings;
import octa.format.infer.Profile;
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
    private final List<FileSchema.Evidence> endNotes = new ArrayList<>();

    @Override
    public void leftOut(Cells row, Omission why) {
        if (why == Omission.FOOTER && !FooterRule.isCertain(row)) {
            String text = IntStream.range(0, row.extent()).mapToObj(row::text).collect(Collectors.joining(", "));
            endNotes.add(new FileSchema.Evidence(row.line(), Profile.shorten(text)));
        }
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
        endNotes.forEach(note -> findings.endNote(note.line(), note.value()));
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
