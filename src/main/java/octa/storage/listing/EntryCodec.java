package octa.storage.listing;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import octa.storage.io.Spool;
import octa.storage.model.AddressedBytes;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Checksum;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;

/**
 * Keeps listed files in a {@link Spool}. The handles that read them stay in the codec, so an instance reads only what it
 * wrote, and must not be shared between the listings of different folders.
 */
public final class EntryCodec implements Spool.Codec<Entry> {
    private static final int DIGEST = -1;
    private static final int LINK = -2;
    private static final List<Checksum.Algorithm> ALGORITHMS = List.of(Checksum.Algorithm.values());

    private final List<Content.Bytes> handles = new ArrayList<>();
    private final Map<Object, Integer> handleNumbers = new HashMap<>();

    @Override
    public void write(DataOutput out, Entry entry) throws IOException {
        Codecs.PATH.write(out, entry.path());
        out.writeLong(entry.size());
        out.writeLong(entry.modifiedNanos());
        out.writeBoolean(entry.version() != null);
        if (entry.version() != null) {
            Codecs.writeText(out, entry.version());
        }
        writeChecksums(out, entry.checksums());
        writeContent(out, entry.content());
        out.writeLong(entry.changedNanos());
        out.writeBoolean(entry.resolved() != null);
        if (entry.resolved() != null) {
            writePlace(out, entry.resolved());
        }
    }

    @Override
    public Entry read(DataInput in) throws IOException {
        EntryPath path = Codecs.PATH.read(in);
        return new Entry(
                path,
                in.readLong(),
                in.readLong(),
                in.readBoolean() ? Codecs.readText(in) : null,
                readChecksums(in),
                readContent(in),
                in.readLong(),
                in.readBoolean() ? readPlace(in) : null);
    }

    private void writeContent(DataOutput out, Content content) throws IOException {
        switch (content) {
            case Content.Digest digest -> {
                out.writeInt(DIGEST);
                writeChecksums(out, digest.values());
            }
            case Content.Link link -> {
                out.writeInt(LINK);
                Codecs.writeText(out, link.target());
            }
            case AddressedBytes addressed -> {
                out.writeInt(numberOf(addressed.getClass(), addressed));
                Codecs.writeBytes(out, addressed.address());
            }
            case Content.Bytes shared -> out.writeInt(numberOf(shared, shared));
        }
    }

    private Content readContent(DataInput in) throws IOException {
        int number = in.readInt();
        return switch (number) {
            case DIGEST -> new Content.Digest(readChecksums(in));
            case LINK -> new Content.Link(Codecs.readText(in));
            default -> {
                Content.Bytes handle = handle(number);
                yield handle instanceof AddressedBytes addressed ? addressed.at(Codecs.readBytes(in)) : handle;
            }
        };
    }

    private synchronized int numberOf(Object key, Content.Bytes handle) {
        return handleNumbers.computeIfAbsent(key, _ -> {
            handles.add(handle);
            return handles.size() - 1;
        });
    }

    private synchronized Content.Bytes handle(int number) {
        return handles.get(number);
    }

    private static void writeChecksums(DataOutput out, List<Checksum> checksums) throws IOException {
        out.writeByte(checksums.size());
        for (Checksum checksum : checksums) {
            out.writeByte(ALGORITHMS.indexOf(checksum.algorithm()));
            Codecs.writeBytes(out, HexFormat.of().parseHex(checksum.hex()));
            out.writeInt(checksum.parts());
            out.writeLong(checksum.partSize());
        }
    }

    private static List<Checksum> readChecksums(DataInput in) throws IOException {
        var checksums = new Checksum[in.readUnsignedByte()];
        for (int i = 0; i < checksums.length; i++) {
            checksums[i] = new Checksum(
                    ALGORITHMS.get(in.readByte()),
                    HexFormat.of().formatHex(Codecs.readBytes(in)),
                    in.readInt(),
                    in.readLong());
        }
        return List.of(checksums);
    }

    private static void writePlace(DataOutput out, CanonicalLocation place) throws IOException {
        Codecs.writeText(out, place.server());
        Codecs.writeText(out, place.path());
        out.writeInt(place.hints().size());
        for (String hint : place.hints()) {
            Codecs.writeText(out, hint);
        }
    }

    private static CanonicalLocation readPlace(DataInput in) throws IOException {
        String server = Codecs.readText(in);
        String path = Codecs.readText(in);
        var hints = new String[in.readInt()];
        for (int i = 0; i < hints.length; i++) {
            hints[i] = Codecs.readText(in);
        }
        return new CanonicalLocation(server, path, Set.of(hints));
    }
}
