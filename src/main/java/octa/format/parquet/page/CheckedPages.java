package octa.format.parquet.page;

import java.io.IOException;
import java.io.UncheckedIOException;
import octa.format.FormatException;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.jspecify.annotations.Nullable;

/** Parquet's decoders allocate whatever count a page declares, so the counts are checked before they see the page. */
public record CheckedPages(String column, int maxRepetition, int maxDefinition, PageReader pages)
        implements PageReader {
    /** A last run may declare a few groups more than it stores. */
    private static final int SPARE_GROUPS = 1 << 13;

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        return pages.readDictionaryPage();
    }

    @Override
    public long getTotalValueCount() {
        return pages.getTotalValueCount();
    }

    @Override
    public DataPage readPage() {
        DataPage page = pages.readPage();
        int count = page.getValueCount();
        try {
            if (page instanceof DataPageV2 second) {
                levels(second.getRepetitionLevels().toInputStream(), maxRepetition, count);
                levels(second.getDefinitionLevels().toInputStream(), maxDefinition, count);
                values(second.getData().toInputStream(), second.getDataEncoding(), count);
            } else if (page instanceof DataPageV1 first) {
                ByteBufferInputStream in = first.getBytes().toInputStream();
                countedLevels(in, first.getRlEncoding(), maxRepetition, count);
                countedLevels(in, first.getDlEncoding(), maxDefinition, count);
                values(in, first.getValueEncoding(), count);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return page;
    }

    /** In a page of the first version, levels that are stored as runs have their length before them. */
    private void countedLevels(ByteBufferInputStream in, Encoding encoding, int highest, int count) throws IOException {
        if (encoding != Encoding.RLE && !encoding.name().equals("BIT_PACKED")) {
            throw invalid("has levels in an encoding that is only for values");
        }
        if (encoding == Encoding.RLE && highest > 0) {
            levels(in.sliceStream(BytesUtils.readIntLittleEndian(in)), highest, count);
        } else {
            in.skipFully(Math.ceilDiv((long) count * BytesUtils.getWidthFromMaxInt(highest), Byte.SIZE));
        }
    }

    private void levels(ByteBufferInputStream in, int highest, int count) throws IOException {
        if (highest > 0) {
            runs(in, BytesUtils.getWidthFromMaxInt(highest), count);
        }
    }

    private void values(ByteBufferInputStream in, Encoding encoding, int count) throws IOException {
        if (in.available() == 0) {
            return;
        }
        if (encoding.usesDictionary()) {
            runs(in, in.read(), count);
        } else if (encoding == Encoding.RLE) {
            runs(in.sliceStream(BytesUtils.readIntLittleEndian(in)), 1, count);
        } else if (encoding == Encoding.DELTA_BINARY_PACKED || encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY) {
            var _ = deltas(in, count);
        } else if (encoding == Encoding.DELTA_BYTE_ARRAY) {
            // First come the lengths of what each value shares with the one before, and then those of the rest.
            long stored = deltas(in, count);
            var prefixes = new DeltaBinaryPackingValuesReader();
            prefixes.initFromPage(count, in);
            for (long value = 0; value < stored; value++) {
                var _ = Limits.block(prefixes.readInteger());
            }
            var _ = deltas(in, count);
        }
    }

    /** A run starts with its length, whose lowest bit says whether it is packed. Packed numbers come in groups of eight. */
    private void runs(ByteBufferInputStream in, int width, int count) throws IOException {
        for (long seen = 0; seen < count && in.available() > 0; ) {
            int header = BytesUtils.readUnsignedVarInt(in);
            long length = Integer.toUnsignedLong(header) / 2;
            boolean packed = (header & 1) == 1;
            if (packed && length > SPARE_GROUPS + in.available() / Math.max(width, 1)) {
                throw invalid("has a run of values that its page cannot hold");
            }
            seen += packed ? length * Byte.SIZE : length;
            in.skipFully(Math.min(in.available(), packed ? length * width : Math.ceilDiv(width, Byte.SIZE)));
        }
    }

    /** Checks the header of some differences without moving past it, and returns their number. */
    private long deltas(ByteBufferInputStream in, int count) throws IOException {
        in.mark(in.available());
        long blockSize = Integer.toUnsignedLong(BytesUtils.readUnsignedVarInt(in));
        long miniBlocks = Integer.toUnsignedLong(BytesUtils.readUnsignedVarInt(in));
        long stored = Integer.toUnsignedLong(BytesUtils.readUnsignedVarInt(in));
        in.reset();
        if (stored > count || miniBlocks > blockSize) {
            throw invalid("has more values than its page declares");
        }
        var _ = Limits.block(Long.BYTES * (stored + 2 * blockSize));
        return stored;
    }

    private FormatException invalid(String fault) {
        return Refusals.corrupt("the column " + Refusals.quoted(column) + " " + fault);
    }
}
