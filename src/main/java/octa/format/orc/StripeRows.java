package octa.format.orc;

import java.io.IOException;
import java.util.List;
import octa.format.Batch;
import octa.format.support.FileWindow;
import octa.format.support.Refusals;
import octa.format.support.RowEmitter;
import octa.run.Run;
import octa.schema.Column;
import octa.storage.io.RangeFile;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.BitFieldReader;

/** Reads the rows of an ORC file, a stripe at a time. */
final class StripeRows {
    private StripeRows() {}

    /** Reads every {@code shares}th stripe, from the one at {@code share}. */
    static void read(RangeFile file, int share, int shares, RowEmitter rows, Run run) throws IOException {
        OrcFooter tail;
        try (var window = new FileWindow(file)) {
            tail = OrcFooter.read(window, window.tail());
        }
        OrcProto.Footer footer = tail.forRows();
        List<Column> columns = tail.schema().columns();
        var times = OrcTimes.of(footer);
        for (int i = 0; i < footer.getStripesCount(); i++) {
            OrcProto.StripeInformation place = footer.getStripes(i);
            if (i % shares != share || place.getNumberOfRows() == 0) {
                rows.skip(place.getNumberOfRows());
                continue;
            }
            try (var stripe = new Stripe(file, tail, place, run)) {
                stripe.readFooter(place);
                read(
                        stripe,
                        new ColumnDecoders(footer, stripe, times).fields(0, columns),
                        place.getNumberOfRows(),
                        rows);
            }
        }
    }

    private static void read(Stripe stripe, List<ColumnDecoder> fields, long count, RowEmitter rows)
            throws IOException {
        ColumnDecoder[] columns = fields.toArray(ColumnDecoder[]::new);
        int most = (int) Math.min(count, Batch.rowsFor(columns.length, 0));
        BitFieldReader wholeRows = stripe.present(0);
        for (long left = count; left > 0; ) {
            stripe.startBatch();
            fields.forEach(column -> column.start(most));
            int size = 0;
            // A row at a time, since only its values say how large it is.
            for (; size < most && left > 0 && !stripe.isBatchFull(); size++, left--) {
                if (wholeRows != null && wholeRows.next() == 0) {
                    throw Refusals.unsupported("a row that is null as a whole");
                }
                for (ColumnDecoder column : columns) {
                    column.add(size);
                }
            }
            int filled = size;
            rows.emit(size, fields.stream().map(column -> column.finish(filled)).toList());
        }
    }
}
