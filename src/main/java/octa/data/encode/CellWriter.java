package octa.data.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import octa.data.cell.CellColumn;
import octa.data.cell.CellKind;
import octa.data.cell.SeededHash;
import octa.data.column.CellReading;
import octa.data.column.ColumnFacts;
import octa.data.column.ColumnNode;
import octa.data.column.Doubt;
import octa.data.column.SideFacts;
import octa.data.column.Zoning;
import octa.data.model.Role;
import octa.format.FileSchema;
import org.jspecify.annotations.Nullable;

/** Sets the cells that text and stored values have in common: strings by the rules, and timestamps by the clock. */
final class CellWriter {
    private static final long SECONDS_PER_DAY = 86_400;

    final ColumnNode node;
    final CellReading reading;
    final CellReading.Side notation;
    final ColumnFacts facts;
    final SeededHash hash;

    /** Whether the cells' residues are kept. */
    final boolean doubtful;

    /** Whether every timestamp must be seen, to learn if one that declares no zone needs moving. */
    final boolean sumsClocks;

    private final boolean zoneInDoubt;
    private final ZoneRules zone;
    private @Nullable Zoning noted;

    CellWriter(Encoding encoding, ColumnNode node, Role side, SideFacts facts) {
        ZoneId named = encoding.plan().rules().timeZone();
        this.node = node;
        this.reading = encoding.of(node);
        this.notation = reading.sides().get(side);
        this.facts = facts.of(node);
        this.hash = encoding.hash();
        this.doubtful =
                node.tree().anyMatch(inside -> !encoding.of(inside).doubts().isEmpty());
        this.sumsClocks = named != null
                && node.sources().stream().anyMatch(source -> source.note() == FileSchema.Note.UNDECLARED_ZONE);
        this.zoneInDoubt = reading.doubts().contains(Doubt.TIME_ZONE);
        this.zone = Objects.requireNonNullElse(named, ZoneOffset.UTC).getRules();
    }

    /** Whether a timestamp of this kind is canonical as it is stored, and needs only to be {@link #note}d. */
    boolean keeps(Zoning zoning) {
        return !moves(zoning) && !zoneInDoubt && !sumsClocks;
    }

    private boolean moves(Zoning zoning) {
        return switch (reading.clock()) {
            case NONE -> false;
            case INSTANTS_TO_LOCAL -> zoning == Zoning.INSTANT;
            case ALL_TO_LOCAL -> zoning != Zoning.LOCAL;
            case LOCAL_TO_INSTANTS -> zoning == Zoning.LOCAL;
        };
    }

    void note(Zoning zoning) {
        if (zoning != noted) {
            facts.zonings.add(zoning);
            noted = zoning;
        }
    }

    void date(CellColumn out, int row, long epochDay) {
        if (Math.abs(epochDay) >= Integer.MAX_VALUE) {
            infinity(out, row, epochDay);
        } else {
            timestamp(out, row, epochDay * SECONDS_PER_DAY, 0, Zoning.LOCAL);
        }
    }

    static void infinity(CellColumn out, int row, long sign) {
        out.set(row, CellKind.TIMESTAMP, sign > 0 ? Long.MAX_VALUE : Long.MIN_VALUE);
    }

    void timestamp(CellColumn out, int row, long seconds, int nano, Zoning zoning) {
        note(zoning);
        if (sumsClocks) {
            facts.clockSum += hash.mix(seconds, nano);
        }
        if (zoneInDoubt && zoning == Zoning.LOCAL) {
            out.residues[row] += 1;
        }
        out.set(row, CellKind.TIMESTAMP, moves(zoning) ? moved(seconds, zoning) : seconds, nano);
    }

    private long moved(long seconds, Zoning zoning) {
        try {
            if (zoning != Zoning.LOCAL) {
                return seconds + zone.getOffset(Instant.ofEpochSecond(seconds)).getTotalSeconds();
            }
            return seconds
                    - zone.getOffset(LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC))
                            .getTotalSeconds();
        } catch (DateTimeException _) {
            // No calendar has this time, and so no zone has a rule for it.
            return seconds;
        }
    }

    /** The caller has trimmed it, if the rules say so. */
    void string(CellColumn out, int row, byte[] bytes, int from, int to) {
        if (node.rules().foldsCase()) {
            byte[] folded = fold(bytes, from, to);
            out.setString(row, folded, 0, folded.length);
        } else {
            out.setString(row, bytes, from, to);
        }
    }

    /** By way of capitals, so that ß equals SS. Bytes that are not text stay as they are. */
    private static byte[] fold(byte[] bytes, int from, int to) {
        byte[] own = Arrays.copyOfRange(bytes, from, to);
        var text = new String(own, UTF_8);
        return text.indexOf('\uFFFD') >= 0 && !Arrays.equals(own, text.getBytes(UTF_8))
                ? own
                : text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT).getBytes(UTF_8);
    }

    static int trimmedStart(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && isSpace(bytes[at])) {
            at++;
        }
        return at;
    }

    static int trimmedEnd(byte[] bytes, int from, int to) {
        int at = to;
        while (at > from && isSpace(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    private static boolean isSpace(byte next) {
        return next == ' ' || (next >= '\t' && next <= '\r');
    }
}
