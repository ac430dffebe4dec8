package octa.database;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import octa.format.Batch;
import octa.format.BatchConsumer;
import octa.format.ColumnVector;
import octa.format.Value;
import org.jspecify.annotations.Nullable;

/** One pass over a cursor, which turns its rows into batches. */
final class RowFetch {
    /** The driver holds this much at a time, going by the longest row so far. */
    private static final int FETCH_BYTES = 2 << 20;

    /** What the driver keeps for a cell, beside its bytes. */
    private static final int CELL_BYTES = 24;

    /** Little is known of the rows at first, so each fetch takes at most this many times the rows before it. */
    private static final int GROWTH = 8;

    private static final ColumnVector NOT_READ = ColumnVector.constant(Value.NULL);

    private final int width;
    private final CellDecoder[] decoders;
    private final int[] places;
    private final byte[][] @Nullable [] cells;
    private final int batchRows;
    private final int fetchRows;
    private final @Nullable HashStream64 hash;
    private long rows;
    private long hashSum;

    /** With {@code hashes}, the {@link #digest} covers the values, and not only the number of rows. */
    RowFetch(List<DatabaseColumn> columns, TableQuery query, int fetchRows, boolean hashes) {
        this.width = columns.size();
        this.decoders = query.places().stream()
                .map(place -> columns.get(place).type().decoder())
                .toArray(CellDecoder[]::new);
        this.places = query.places().stream().mapToInt(Integer::intValue).toArray();
        this.batchRows = Batch.rowsFor(places.length, 0);
        this.cells = new byte[places.length][batchRows][];
        this.fetchRows = fetchRows;
        this.hash = hashes ? Hashing.komihash5_0().hashStream() : null;
    }

    /** The cursor was opened with a fetch size of one row. {@code rowBytes} warns of long rows that come after many short ones. */
    void run(ResultSet cursor, long rowBytes, BatchConsumer batches) throws SQLException, IOException {
        int size = 0;
        long bytes = 0;
        long longest = Math.max(1, rowBytes);
        long fetchSize = 1;
        while (cursor.next()) {
            long length = take(cursor, size++);
            bytes += length;
            rows++;
            longest = Math.max(longest, length + (long) CELL_BYTES * places.length);
            long suited = Math.clamp(Math.min(FETCH_BYTES / longest, GROWTH * rows), 1, fetchRows);
            if (suited != fetchSize) {
                fetchSize = suited;
                cursor.setFetchSize((int) suited);
            }
            if (size == batchRows || bytes >= Batch.FULL_BYTES) {
                batches.batch(batch(size));
                size = 0;
                bytes = 0;
            }
        }
        if (size > 0) {
            batches.batch(batch(size));
        }
    }

    /** The same for the same rows in any order. */
    long digest() {
        return rows + hashSum;
    }

    private long take(ResultSet cursor, int row) throws SQLException {
        long length = 0;
        for (int column = 0; column < cells.length; column++) {
            byte[] cell = decoders[column].fetch(cursor, column + 1);
            cells[column][row] = cell;
            length += cell == null ? 0 : cell.length;
            if (hash != null) {
                hash.putNullable(cell, (bytes, sink) -> sink.putByteArray(bytes));
            }
        }
        if (hash != null) {
            hashSum += hash.getAsLong();
            hash.reset();
        }
        return length;
    }

    private Batch batch(int size) {
        var vectors = new ColumnVector[width];
        Arrays.fill(vectors, NOT_READ);
        for (int column = 0; column < cells.length; column++) {
            vectors[places[column]] = decoders[column].vector(cells[column], size);
            Arrays.fill(cells[column], 0, size, null);
        }
        var numbers = new long[size];
        Arrays.setAll(numbers, row -> rows - size + row + 1);
        return new Batch(size, numbers, List.of(vectors), true);
    }
}
