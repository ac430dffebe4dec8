package octa.report.compare;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import octa.compare.model.Comparison;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.error.Printable;
import octa.report.Words;
import octa.report.document.Block;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** Gathers the rows of a comparison for the page, in bounded memory. */
final class PageRows {
    /** What {@code explorer.js} draws the rows from. */
    @RegisterForReflection
    record Data(List<String> labels, List<List<String>> moves, List<PageRow> rows) {}

    @RegisterForReflection
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record PageRow(String path, String status, String reason, List<PageCopy> copies) {}

    /** {@code state} is "listed", "absent" or "unknown". {@code modified} is in seconds since the epoch. */
    @RegisterForReflection
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record PageCopy(
            String state, @Nullable Long size, @Nullable Long modified) {}

    private static final PageCopy ABSENT = new PageCopy("absent", null, null);
    private static final PageCopy UNKNOWN = new PageCopy("unknown", null, null);

    /** The page holds this many rows that need attention, and as many that are the same. */
    static final int MOST_ROWS = 100_000;

    private final List<PageRow> rows = new ArrayList<>();
    private final Map<Status, Long> listed = new EnumMap<>(Status.class);

    void add(Row row, List<String> labels) {
        long same = listed.getOrDefault(Status.SAME, 0L);
        if ((row.status() == Status.SAME ? same : rows.size() - same) < MOST_ROWS) {
            listed.merge(row.status(), 1L, Long::sum);
            rows.add(new PageRow(
                    text(row.path()),
                    row.status().id(),
                    Printable.of(RowWords.reason(row, labels)),
                    row.copies().stream().map(PageRows::copy).toList()));
        }
    }

    Block explorer(Comparison result, ObjectMapper json) {
        // What needs attention is what shows first.
        boolean onlySame = listed.getOrDefault(Status.SAME, 0L) == rows.size();
        List<Block.Filter> filters = Stream.of(Status.DIFFERENT, Status.MISSING, Status.ERROR, Status.SAME)
                .filter(listed::containsKey)
                .map(status -> new Block.Filter(
                        CompareDocument.state(status),
                        listed.getOrDefault(status, 0L),
                        onlySame || status != Status.SAME))
                .toList();
        List<Block.Choice> lacking = new ArrayList<>();
        for (int i = 0; i < result.folders().size(); i++) {
            Comparison.Compared folder = result.folders().get(i);
            if (folder.missingCount() > 0) {
                lacking.add(new Block.Choice(
                        i, "Missing from " + folder.label() + " (" + Words.number(folder.missingCount()) + ")"));
            }
        }
        long all = result.summary().rows().total();
        String note = rows.size() == all
                ? ""
                : "This list holds " + Words.number(rows.size()) + " of " + Words.count(all, "row")
                        + ". The verdict covers them all, and -f tsv can list them.";
        List<List<String>> moves = Objects.requireNonNullElse(result.moves(), List.<Comparison.Move>of()).stream()
                .map(move -> List.of(text(move.from()), text(move.to())))
                .toList();
        var data = new Data(result.labels().stream().map(Printable::of).toList(), moves, rows);
        try {
            return new Block.Explorer(filters, lacking, note, json.writeValueAsString(data));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static PageCopy copy(Copy copy) {
        return switch (copy) {
            case Copy.Absent _ -> ABSENT;
            case Copy.Unknown _ -> UNKNOWN;
            case Copy.Listed file ->
                new PageCopy(
                        "listed",
                        file.size() == Entry.UNKNOWN_SIZE ? null : file.size(),
                        file.entry().modified().map(Instant::getEpochSecond).orElse(null));
        };
    }

    private static String text(EntryPath path) {
        return Printable.of(path.toString());
    }
}
