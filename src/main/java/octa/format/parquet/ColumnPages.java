package octa.format.parquet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.zip.CRC32;
import octa.format.FormatException;
import octa.format.support.BlockCodec;
import octa.format.support.Limits;
import octa.format.support.ReadAhead;
import octa.format.support.Refusals;
import octa.format.support.Slice;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Feeds one column chunk to Parquet's column reader, a page at a time. {@code ParquetFileReader} would hold the whole
 * row group in memory, and a row group can be a whole file.
 */
final class ColumnPages implements PageReader {
    private final ColumnMetaData chunk;
    private final SchemaNode column;
    private final ReadAhead in;
    private final DecompressedPage buffer;
    private @Nullable PageHeader pending;
    private long valuesLeft;

    /** {@code in} stands at {@link #start}. */
    ColumnPages(ColumnMetaData chunk, SchemaNode column, ReadAhead in, DecompressedPage buffer) {
        this.chunk = chunk;
        this.column = column;
        this.in = in;
        this.buffer = buffer;
        this.valuesLeft = chunk.num_values;
    }

    /** Some writers give an offset of 0 for a dictionary that is absent. */
    static long start(ColumnMetaData chunk) {
        long dictionary = chunk.dictionary_page_offset;
        return dictionary > 0 && dictionary < chunk.data_page_offset ? dictionary : chunk.data_page_offset;
    }

    @Override
    public long getTotalValueCount() {
        return chunk.num_values;
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            PageHeader header = Util.readPageHeader(in);
            if (header.type != PageType.DICTIONARY_PAGE) {
                pending = header;
                return null;
            }
            DictionaryPageHeader page = Objects.requireNonNull(header.dictionary_page_header);
            BytesInput values = plain(body(header), header.uncompressed_page_size, new DecompressedPage());
            if (page.num_values > 8L * header.uncompressed_page_size) {
                throw column.invalid("has a dictionary that is shorter than it declares");
            }
            return new DictionaryPage(values, page.num_values, encoding(page.encoding));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public DataPage readPage() {
        try {
            DataPage page = null;
            while (page == null || page.getValueCount() == 0) {
                PageHeader header = pending != null ? pending : Util.readPageHeader(in);
                pending = null;
                page = dataPage(header, body(header));
            }
            valuesLeft -= page.getValueCount();
            if (valuesLeft < 0 || page.getValueCount() < 0) {
                throw column.invalid("has more values than the footer declares");
            }
            return page;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Null for an index page. */
    private @Nullable DataPage dataPage(PageHeader header, Slice body) throws FormatException {
        int size = header.uncompressed_page_size;
        if (header.type == PageType.DATA_PAGE) {
            DataPageHeader page = Objects.requireNonNull(header.data_page_header);
            return new DataPageV1(
                    plain(body, size, bufferFor(page.encoding)),
                    page.num_values,
                    size,
                    null,
                    encoding(page.repetition_level_encoding),
                    encoding(page.definition_level_encoding),
                    encoding(page.encoding));
        }
        if (header.type == PageType.DATA_PAGE_V2) {
            DataPageHeaderV2 page = Objects.requireNonNull(header.data_page_header_v2);
            int repetitions = page.repetition_levels_byte_length;
            int levels = repetitions + page.definition_levels_byte_length;
            Slice values = body.part(levels, body.length() - levels);
            return DataPageV2.uncompressed(
                    page.num_rows,
                    page.num_nulls,
                    page.num_values,
                    BytesInput.from(body.part(0, repetitions).buffer()),
                    BytesInput.from(body.part(repetitions, levels - repetitions).buffer()),
                    encoding(page.encoding),
                    page.is_compressed
                            ? plain(values, size - levels, bufferFor(page.encoding))
                            : BytesInput.from(values.buffer()),
                    null);
        }
        if (header.type != PageType.INDEX_PAGE) {
            throw column.invalid("has a page of the wrong kind");
        }
        return null;
    }

    private Slice body(PageHeader header) throws IOException {
        Slice body = in.take(header.compressed_page_size);
        if (header.isSetCrc()) {
            var crc = new CRC32();
            crc.update(body.buffer());
            if ((int) crc.getValue() != header.crc) {
                throw column.invalid("has a page that fails its checksum");
            }
        }
        return body;
    }

    /** In files of an old writer, a page of this encoding can refer to the last value of the page before. */
    private DecompressedPage bufferFor(org.apache.parquet.format.@Nullable Encoding stored) {
        return encoding(stored) == Encoding.DELTA_BYTE_ARRAY ? new DecompressedPage() : buffer;
    }

    private BytesInput plain(Slice stored, int size, DecompressedPage into) throws FormatException {
        Slice plain = switch (Objects.requireNonNull(chunk.codec)) {
            case UNCOMPRESSED -> BlockCodec.NONE.decompress(stored, size, into.of(size));
            case SNAPPY -> BlockCodec.NATIVE_SNAPPY.decompress(stored, size, into.of(size));
            case GZIP -> BlockCodec.GZIP.decompress(stored, size, into.of(size));
            case BROTLI -> BlockCodec.BROTLI.decompress(stored, size, into.of(size));
            case ZSTD -> BlockCodec.NATIVE_ZSTD.decompress(stored, size, into.of(size));
            case LZ4_RAW -> BlockCodec.LZ4.decompress(stored, size, into.of(size));
            case LZ4 -> hadoopLz4(stored, size);
            case LZO -> throw Refusals.unsupported("pages that are compressed with LZO");
        };
        return BytesInput.from(plain.buffer());
    }

    /** Hadoop puts the plain and the stored length before each block. Other writers give this codec one bare block. */
    private static Slice hadoopLz4(Slice stored, int size) throws FormatException {
        try {
            ByteBuffer in = stored.buffer().order(ByteOrder.BIG_ENDIAN);
            ByteBuffer out = ByteBuffer.allocate(Limits.block(size));
            while (in.hasRemaining() || out.hasRemaining()) {
                int plainLength = Objects.checkIndex(in.getInt(), out.remaining() + 1);
                int length = in.getInt();
                out.put(BlockCodec.LZ4
                        .decompress(stored.part(in.position(), length), plainLength)
                        .buffer());
                in.position(in.position() + length);
            }
            return new Slice(out.array());
        } catch (FormatException | IndexOutOfBoundsException | BufferUnderflowException _) {
            return BlockCodec.LZ4.decompress(stored, size);
        }
    }

    private static Encoding encoding(org.apache.parquet.format.@Nullable Encoding stored) {
        return Encoding.valueOf(Objects.requireNonNull(stored).name());
    }
}
