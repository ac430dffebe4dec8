package octa.storage.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import octa.storage.io.Spool;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.spi.Child;

/** How the small parts of a listing are kept in a {@link Spool}. Files have {@link EntryCodec}. */
public final class Codecs {
    public static final Spool.Codec<EntryPath> PATH = new Spool.Codec<>() {
        @Override
        public void write(DataOutput out, EntryPath path) throws IOException {
            writeBytes(out, path.toBytes());
        }

        @Override
        public EntryPath read(DataInput in) throws IOException {
            return EntryPath.of(readBytes(in));
        }
    };

    /** Keeps the failure's code and reason, and not what caused it. */
    public static final Spool.Codec<Listing.Gap> GAP = new Spool.Codec<>() {
        @Override
        public void write(DataOutput out, Listing.Gap gap) throws IOException {
            PATH.write(out, gap.path());
            writeText(out, gap.cause().code().name());
            writeText(out, gap.cause().reason());
        }

        @Override
        public Listing.Gap read(DataInput in) throws IOException {
            return new Listing.Gap(
                    PATH.read(in), new StorageException(StorageException.Code.valueOf(readText(in)), readText(in)));
        }
    };

    static final Spool.Codec<Child.DanglingLink> DANGLING_LINK = new Spool.Codec<>() {
        @Override
        public void write(DataOutput out, Child.DanglingLink link) throws IOException {
            PATH.write(out, link.path());
            writeText(out, link.target());
        }

        @Override
        public Child.DanglingLink read(DataInput in) throws IOException {
            return new Child.DanglingLink(PATH.read(in), readText(in));
        }
    };

    private Codecs() {}

    /** Unlike {@link DataOutput#writeUTF}, it takes text of any length. */
    public static void writeText(DataOutput out, String text) throws IOException {
        writeBytes(out, text.getBytes(UTF_8));
    }

    public static String readText(DataInput in) throws IOException {
        return new String(readBytes(in), UTF_8);
    }

    public static void writeBytes(DataOutput out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    public static byte[] readBytes(DataInput in) throws IOException {
        var bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }
}
