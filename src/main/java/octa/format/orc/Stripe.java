package octa.format.orc;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import octa.format.Batch;
import octa.format.FormatException;
import octa.format.support.Limits;
import octa.format.support.ReadAhead;
import octa.format.support.Refusals;
import octa.format.support.Slice;
import octa.run.MemoryPool;
import octa.run.Run;
import octa.storage.io.RangeFile;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.BitFieldReader;
import org.apache.orc.impl.IntegerReader;
import org.apache.orc.impl.RunLengthIntegerReader;
import org.apache.orc.impl.RunLengthIntegerReaderV2;
import org.jspecify.annotations.Nullable;

/** The streams of one stripe. It counts the memory that reading them takes, since a few bytes can claim any amount. */
final class Stripe implements AutoCloseable {
    /** A decoder's run, and the least that is read ahead. */
    private static final int STREAM_BYTES = 8 << 10;

    private record Name(int column, OrcProto.Stream.Kind kind) {}

    private record Range(long start, long length) {}

    private final OrcFooter file;
    private final ReadAhead bytes;
    private final Run run;
    private final Map<Name, Range> streams = new HashMap<>();
    private final MemoryPool.Claim memory = new MemoryPool.Claim();
    private OrcProto.StripeFooter footer = OrcProto.StripeFooter.getDefaultInstance();
    private long batchBytes;

    Stripe(RangeFile source, OrcFooter file, OrcProto.StripeInformation place, Run run) throws IOException {
        this.file = file;
        this.run = run;
        long end = 0;
        for (long length :
                new long[] {place.getOffset(), place.getIndexLength(), place.getDataLength(), place.getFooterLength()
                }) {
            if (length < 0 || length > source.size() - end) {
                throw Refusals.corrupt("it declares a stripe that lies outside the file");
            }
            end += length;
        }
        this.bytes = new ReadAhead(source, place.getOffset() + place.getIndexLength(), end, 1);
    }

    /** Call it once, before any stream is asked for. */
    void readFooter(OrcProto.StripeInformation place) throws IOException {
        long dataEnd = place.getOffset() + place.getIndexLength() + place.getDataLength();
        bytes.fetchIfShort();
        Slice stored =
                bytes.branch(dataEnd, dataEnd, 1).take(Limits.bytes(place.getFooterLength(), "footer of a stripe"));
        footer = OrcProto.StripeFooter.parseFrom(
                file.chunks(this::hold).join(stored).buffer());
        long start = place.getOffset();
        for (OrcProto.Stream stream : footer.getStreamsList()) {
            if (stream.getLength() < 0 || stream.getLength() > dataEnd - start) {
                throw Refusals.corrupt("it declares a stream that lies outside its stripe");
            }
            // The library would take an unknown kind for the first one, the nulls.
            if (stream.hasKind()) {
                streams.put(new Name(stream.getColumn(), stream.getKind()), new Range(start, stream.getLength()));
            }
            start += stream.getLength();
        }
    }

    /** Empty in the files of Hive before 1.2. */
    String writerZone() {
        return footer.getWriterTimezone();
    }

    OrcProto.ColumnEncoding encoding(int column) throws FormatException {
        OrcProto.ColumnEncoding encoding = footer.getColumns(column);
        if (encoding.getUnknownFields().hasField(OrcProto.ColumnEncoding.KIND_FIELD_NUMBER)) {
            throw Refusals.unsupported("an encoding that ORC 2 does not have");
        }
        return encoding;
    }

    /** Null if the column has a value in every row. */
    @Nullable
    BitFieldReader present(int column) throws IOException {
        return streams.containsKey(new Name(column, OrcProto.Stream.Kind.PRESENT))
                ? new BitFieldReader(stream(column, OrcProto.Stream.Kind.PRESENT))
                : null;
    }

    /** Writers leave out a stream that would be empty. */
    StripeStream stream(int column, OrcProto.Stream.Kind kind) throws IOException {
        hold(STREAM_BYTES);
        Range range = streams.getOrDefault(new Name(column, kind), new Range(0, 0));
        return new StripeStream(
                bytes.branch(range.start, range.start + range.length, Math.max(1, streams.size())),
                range.length,
                file.isCompressed() ? file.chunks(this::hold) : null);
    }

    IntegerReader integers(int column, OrcProto.Stream.Kind kind, boolean signed) throws IOException {
        return switch (encoding(column).getKind()) {
            case DIRECT, DICTIONARY -> new RunLengthIntegerReader(stream(column, kind), signed);
            case DIRECT_V2, DICTIONARY_V2 -> new RunLengthIntegerReaderV2(stream(column, kind), signed, false);
        };
    }

    /** Call before allocating what lasts as long as the stripe. */
    void hold(long count) throws FormatException {
        Limits.block(memory.held() + Limits.block(count));
        memory.add(count, run);
    }

    /** Call before allocating a part of a row. */
    int spend(long count) throws FormatException {
        int checked = Limits.block(count);
        batchBytes = Limits.block(batchBytes + checked);
        return checked;
    }

    void startBatch() {
        batchBytes = 0;
    }

    boolean isBatchFull() {
        return batchBytes >= Batch.FULL_BYTES;
    }

    @Override
    public void close() {
        memory.close();
    }
}
