package octa.compare.pair;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import octa.compare.model.Copy;
import octa.storage.io.Spool;
import octa.storage.listing.Codecs;
import octa.storage.listing.EntryCodec;
import octa.storage.model.EntryPath;

/** Keeps pairs in a {@link Spool}. */
final class PairCodec implements Spool.Codec<Pair> {
    private static final int ABSENT = 0;
    private static final int UNKNOWN = 1;
    private static final int LISTED = 2;

    private final List<EntryCodec> sides;

    PairCodec(int sideCount) {
        sides = Stream.generate(EntryCodec::new).limit(sideCount).toList();
    }

    /** A codec for the files of one side. */
    static Spool.Codec<SideCursor.Keyed> keyed() {
        var entries = new EntryCodec();
        return new Spool.Codec<>() {
            @Override
            public void write(DataOutput out, SideCursor.Keyed file) throws IOException {
                Codecs.PATH.write(out, file.key());
                entries.write(out, file.entry());
            }

            @Override
            public SideCursor.Keyed read(DataInput in) throws IOException {
                return new SideCursor.Keyed(Codecs.PATH.read(in), entries.read(in));
            }
        };
    }

    @Override
    public void write(DataOutput out, Pair pair) throws IOException {
        Codecs.PATH.write(out, pair.path());
        Codecs.PATH.write(out, Objects.requireNonNullElse(pair.missingFolder(), EntryPath.ROOT));
        for (int side = 0; side < sides.size(); side++) {
            switch (pair.copies().get(side)) {
                case Copy.Absent _ -> out.writeByte(ABSENT);
                case Copy.Unknown unknown -> {
                    out.writeByte(UNKNOWN);
                    Codecs.GAP.write(out, unknown.gap());
                }
                case Copy.Listed listed -> {
                    out.writeByte(LISTED);
                    sides.get(side).write(out, listed.entry());
                }
            }
        }
    }

    @Override
    public Pair read(DataInput in) throws IOException {
        EntryPath path = Codecs.PATH.read(in);
        EntryPath missingFolder = Codecs.PATH.read(in);
        List<Copy> copies = new ArrayList<>(sides.size());
        for (EntryCodec entries : sides) {
            copies.add(
                    switch (in.readByte()) {
                        case ABSENT -> Copy.ABSENT;
                        case UNKNOWN -> new Copy.Unknown(Codecs.GAP.read(in));
                        default -> new Copy.Unread(entries.read(in));
                    });
        }
        return new Pair(path, copies, missingFolder.isRoot() ? null : missingFolder);
    }
}
