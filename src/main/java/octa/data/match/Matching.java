package octa.data.match;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import octa.data.cell.ColumnPlan;
import octa.data.model.DataRequest;
import octa.data.part.Omissions;
import octa.data.part.Part;
import octa.data.part.SeededHash;
import octa.data.part.Tasks;
import octa.format.RowConsumer;
import octa.format.RowReader;
import octa.run.Run;

/** What every pass over the rows of one pair of tables works with. */
public record Matching(
        DataRequest request, ColumnPlan plan, SeededHash hash, Omissions omissions, Tasks tasks, Run run) {
    /** A smaller file is not worth dividing between threads. */
    private static final long LARGE_FILE = 16 << 20;

    /** A part, or some of its rows. {@code index} is the part's place in its list. */
    record Piece(int index, Part part, RowReader reader, int siblings) {}

    boolean isKeyed() {
        return plan.keyCount() > 0;
    }

    /** Divides large parts where there are too few to keep the threads busy. The largest come first. */
    List<Piece> pieces(List<Part> parts) {
        int threads = Math.min(tasks.threads(), Runtime.getRuntime().availableProcessors());
        long fairShare = parts.stream().mapToLong(Part::size).sum() / threads;
        List<Piece> pieces = new ArrayList<>();
        for (int index = 0; index < parts.size(); index++) {
            Part part = parts.get(index);
            boolean large = part.size() > Math.max(LARGE_FILE, fairShare / 2);
            List<RowReader> shares = large ? part.reader().shares(threads) : List.of(part.reader());
            for (RowReader share : shares) {
                pieces.add(new Piece(index, part, share, shares.size()));
            }
        }
        pieces.sort(Comparator.comparingLong(piece -> -piece.part.size() / piece.siblings));
        return pieces;
    }

    /** Returns false, and records why, if the piece could not be read to its end. */
    boolean read(Piece piece, RowConsumer rows) {
        Part part = piece.part;
        Omissions.Read<Boolean> read = () -> {
            part.readRows(piece.reader, rows, run);
            return true;
        };
        boolean whole = omissions.attempt(part.side(), part.name(), read).isPresent();
        run.progress().bytesDone(part.size() / piece.siblings);
        return whole;
    }
}
