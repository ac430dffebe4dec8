package octa.report.compare;

import com.fasterxml.jackson.annotation.JsonFormat;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import octa.compare.model.Comparison;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.error.Printable;
import octa.report.Destination;
import octa.report.Html;
import octa.run.Warning;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** A comparison as one page. The verdict opens it, so the rows wait until the end. */
final class CompareHtml implements CompareReport {
    /** What {@code comparison.js} draws the rows from. */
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

    private final Destination to;
    private final List<PageRow> rows = new ArrayList<>();
    private final Map<Status, Long> listed = new EnumMap<>(Status.class);
    private List<String> labels = List.of();

    CompareHtml(Destination to) {
        this.to = to;
    }

    @Override
    public void start(List<String> folderLabels) {
        labels = folderLabels;
    }

    @Override
    public void row(Row row) {
        long same = listed.getOrDefault(Status.SAME, 0L);
        if ((row.status() == Status.SAME ? same : rows.size() - same) < MOST_ROWS) {
            listed.merge(row.status(), 1L, Long::sum);
            rows.add(new PageRow(
                    text(row.path()),
                    row.status().id(),
                    Printable.of(RowWords.reason(row, labels)),
                    row.copies().stream().map(CompareHtml::copy).toList()));
        }
    }

    @Override
    public void finish(Comparison result, List<Warning> warnings) {
        List<List<String>> moves = Objects.requireNonNullElse(result.moves(), List.<Comparison.Move>of()).stream()
                .map(move -> List.of(text(move.from()), text(move.to())))
                .toList();
        var data = new Data(labels.stream().map(Printable::of).toList(), moves, rows);
        try {
            // Without a "<", no name can end the script element that holds the data.
            String json = to.json().get().writeValueAsString(data).replace("<", "\\u003c");
            Html.write(
                    "comparison",
                    ComparePage.of(result, listed, json, warnings),
                    Html.resource("comparison.js"),
                    to.out());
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
