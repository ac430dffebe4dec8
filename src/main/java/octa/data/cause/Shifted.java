package octa.data.cause;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import octa.data.cell.CellKind;
import octa.data.cell.CellValue;
import octa.data.model.Cause;
import octa.data.model.Role;

/** Times that moved by a fixed span, or by a zone's offset from UTC. */
final class Shifted implements ChangePattern {
    private static final int QUARTER_HOUR = 900;
    private static final int HOUR = 3600;
    private static final int DAY = 86_400;

    /** Above this, a key is for a zone and a direction, beside the span. */
    private static final int ZONE_SHIFT = 48;

    private static final long BIAS = 1L << (ZONE_SHIFT - 1);

    /** One zone for each of the common sets of rules. They are loaded only once a time has moved by quarter hours. */
    private static final class Zones {
        static final List<ZoneId> ALL = Stream.of(
                        ("Europe/Berlin Europe/London Europe/Athens Europe/Moscow America/New_York"
                                        + " America/Chicago America/Denver America/Los_Angeles America/Halifax America/Anchorage"
                                        + " America/Sao_Paulo Pacific/Honolulu Asia/Dubai Asia/Karachi Asia/Kolkata Asia/Bangkok"
                                        + " Asia/Shanghai Asia/Tokyo Australia/Adelaide Australia/Sydney Pacific/Auckland")
                                .split(" "))
                .map(ZoneId::of)
                .toList();

        static final List<ZoneRules> RULES = ALL.stream().map(ZoneId::getRules).toList();

        /** In winter. */
        static final int[] OFFSETS = RULES.stream()
                .mapToInt(rules -> rules.getStandardOffset(Instant.ofEpochSecond(1_700_000_000))
                        .getTotalSeconds())
                .toArray();

        private Zones() {}
    }

    @Override
    public void look(CellValue older, CellValue newer, PatternCounts counts) {
        long span = newer.word - older.word;
        if (!older.isTime()
                || !newer.isTime()
                || older.kind != newer.kind
                || older.extra != newer.extra
                || Math.abs(span) >= BIAS) {
            return;
        }
        counts.add(span + BIAS).witness(older.word);
        boolean inCalendar = Math.abs(older.word) < 1L << 40;
        if (older.kind == CellKind.TIMESTAMP && span % QUARTER_HOUR == 0 && Math.abs(span) < DAY && inCalendar) {
            for (int zone = 0; zone < Zones.OFFSETS.length; zone++) {
                if (isOffset(zone, -span, newer.word)) {
                    counts.add((2L * zone + 2) << ZONE_SHIFT | (span + BIAS));
                } else if (isOffset(zone, span, older.word)) {
                    counts.add((2L * zone + 3) << ZONE_SHIFT | (span + BIAS));
                }
            }
        }
    }

    private static boolean isOffset(int zone, long offset, long instant) {
        return (offset == Zones.OFFSETS[zone] || offset == Zones.OFFSETS[zone] + HOUR)
                && Zones.RULES
                                .get(zone)
                                .getOffset(Instant.ofEpochSecond(instant))
                                .getTotalSeconds()
                        == offset;
    }

    @Override
    public Optional<Cause> explain(PatternCounts counts, Subject subject) {
        Optional<PatternCounts.Count> fixed = counts.commonest(count -> count.key >> ZONE_SHIFT == 0
                && (count.isVaried() || (span(count) % HOUR == 0 && Math.abs(span(count)) < DAY)));
        List<PatternCounts.Count> byZone = List.of();
        for (List<PatternCounts.Count> zone : counts.all()
                .filter(count -> count.key >> ZONE_SHIFT != 0)
                .collect(Collectors.groupingBy(count -> count.key >> ZONE_SHIFT, TreeMap::new, Collectors.toList()))
                .values()) {
            byZone = rows(zone) > rows(byZone) ? zone : byZone;
        }
        if (byZone.isEmpty() || rows(byZone) < fixed.map(count -> count.rows).orElse(0L)) {
            return fixed.map(count -> subject.cause("shifted", count.rows, claim(subject, List.of(count)), null));
        }
        long code = byZone.getFirst().key >> ZONE_SHIFT;
        ZoneId zone = Zones.ALL.get((int) (code / 2 - 1));
        Role local = code % 2 == 0 ? Role.OLD : Role.NEW;
        return Optional.of(subject.cause(
                "shifted",
                rows(byZone),
                claim(subject, byZone),
                ", as between " + zone + " and UTC",
                local == subject.localSide() ? "--time-zone " + zone : null));
    }

    private static long rows(List<PatternCounts.Count> counts) {
        return counts.stream().mapToLong(count -> count.rows).sum();
    }

    private static long span(PatternCounts.Count count) {
        return (count.key & (2 * BIAS - 1)) - BIAS;
    }

    /** "seen is 1 or 2 hours earlier". */
    private static String claim(Subject subject, List<PatternCounts.Count> counts) {
        List<Long> spans =
                counts.stream().map(count -> Math.abs(span(count))).sorted().toList();
        int unit = IntStream.of(DAY, HOUR, 60, 1)
                .filter(seconds -> spans.stream().allMatch(span -> span % seconds == 0))
                .findFirst()
                .orElseThrow();
        String name = unit == DAY ? " day" : unit == HOUR ? " hour" : unit == 1 ? " second" : " minute";
        return subject.column() + " is "
                + spans.stream().map(span -> Subject.number(span / unit)).collect(Collectors.joining(" or "))
                + name + (spans.getLast() == unit ? "" : "s") + (span(counts.getFirst()) < 0 ? " earlier" : " later");
    }
}
