package octa.data.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.Set;
import octa.format.Batch;
import octa.format.ColumnVector;
import octa.format.Value.Origin;
import org.jspecify.annotations.Nullable;

/** What the values of one side have shown. One thread fills it, and {@link #add} joins those of many. */
public final class SideFacts {
    /** Python writes these without quotes even when it quotes all other text. */
    private static final Set<String> NOT_TEXT = Set.of("true", "false", "nan", "inf", "na", "null");

    private final @Nullable ColumnFacts[] columns;
    private boolean quotedBlank;
    private boolean quotesByNeed;

    public SideFacts(ColumnPlan plan) {
        columns = new ColumnFacts[plan.nodes().size()];
    }

    public ColumnFacts of(ColumnNode node) {
        return of(node.id());
    }

    private ColumnFacts of(int id) {
        ColumnFacts facts = columns[id];
        if (facts == null) {
            facts = new ColumnFacts();
            columns[id] = facts;
        }
        return facts;
    }

    /** Looks at every column, compared or not, for signs of how the side writes an empty string. */
    public void noteQuoting(Batch batch) {
        // A lone empty cell is quoted whatever it means, or it would be a blank line.
        boolean lone = batch.columns().stream()
                        .filter(ColumnVector.Texts.class::isInstance)
                        .count()
                == 1;
        for (ColumnVector column : batch.columns()) {
            if (column instanceof ColumnVector.Texts texts && !tellsEmptyFromNull()) {
                for (int row = 0; row < batch.size(); row++) {
                    int length = texts.ends()[row] - texts.starts()[row];
                    if (texts.origins()[row] == Origin.QUOTED) {
                        quotedBlank |= length == 0;
                    } else if (!quotesByNeed) {
                        quotesByNeed = length == 0 || (!lone && isWord(texts.bytes(), texts.starts()[row], length));
                    }
                }
            }
        }
    }

    private static boolean isWord(byte[] bytes, int start, int length) {
        return (bytes[start] & 0xFF) >= 'A'
                && (length > 5 || !NOT_TEXT.contains(new String(bytes, start, length, UTF_8).toLowerCase(Locale.ROOT)));
    }

    /** True where {@code ""} stands beside cells without quotes, as in PostgreSQL's CSV. Some writers quote everything. */
    boolean tellsEmptyFromNull() {
        return quotedBlank && quotesByNeed;
    }

    /** All that was seen in the columns whose text is wholly of this kind. */
    int seenIn(int kind) {
        int seen = 0;
        for (ColumnFacts facts : columns) {
            seen |= facts != null && (facts.commonKinds() & kind) != 0 ? facts.seen : 0;
        }
        return seen;
    }

    public synchronized void add(SideFacts other) {
        quotedBlank |= other.quotedBlank;
        quotesByNeed |= other.quotesByNeed;
        for (int id = 0; id < columns.length; id++) {
            ColumnFacts more = other.columns[id];
            if (more != null) {
                of(id).add(more);
            }
        }
    }
}
