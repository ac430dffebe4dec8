package octa.format.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.Loading.Packing;
import octa.format.support.Refusals;
import octa.run.Run;
import octa.storage.io.BulkStream;
import octa.storage.io.RangeChannel;
import octa.storage.io.RangeFile;
import octa.storage.model.StorageException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;

/** The files in a zip archive, each checked against its size and checksum. */
public final class ZipParts implements Closeable {
    /** Sheets shrink by a factor of 10 to 50, and deflate can reach 1,000. */
    private static final int MAX_RATIO = 300;

    private static final int UNCHECKED_SIZE = 16 << 20;
    /** The library holds the directory at over ten times its size. */
    private static final int MAX_DIRECTORY = 4 << 20;

    private static final int HEAD = 512;

    /** Says what a file is instead of a zip archive. */
    public interface Misnamed {
        FormatException explain(byte[] head) throws IOException;
    }

    private final ZipFile zip;
    private final Run run;
    private final Map<String, ZipArchiveEntry> parts = new LinkedHashMap<>();

    private ZipParts(ZipFile zip, Run run) {
        this.zip = zip;
        this.run = run;
        Collections.list(zip.getEntries()).forEach(entry -> parts.put(key(entry.getName()), entry));
    }

    public static ZipParts open(RangeFile file, Misnamed misnamed, Run run) throws IOException {
        var limited = new Limited(file);
        var channel = new RangeChannel(limited);
        try {
            ZipFile zip = ZipFile.builder()
                    .setSeekableByteChannel(channel)
                    .setIgnoreLocalFileHeader(true)
                    .get();
            limited.limit = Long.MAX_VALUE;
            return new ZipParts(zip, run);
        } catch (IOException | IllegalArgumentException e) {
            channel.close();
            throwIfOurs(e);
            try (var in = Channels.newInputStream(new RangeChannel(file))) {
                byte[] head = in.readNBytes(HEAD);
                throw Packing.ZIP.couldStart(head)
                        ? Refusals.truncated("its zip directory, which comes last, is missing or damaged")
                        : misnamed.explain(head);
            }
        }
    }

    /** The content of an archive that holds one file. Closing the stream closes the archive. */
    static InputStream onlyFile(RangeFile file, Run run) throws IOException {
        ZipParts zip = open(file, head -> Refusals.misnamed("a zip archive", head), run);
        try {
            List<ZipArchiveEntry> files = zip.parts.values().stream()
                    .filter(entry -> Packing.isContent(entry.getName()))
                    .toList();
            if (files.size() != 1) {
                throw Refusals.unsupported("the zip archive holds " + files.size() + " files, and not one");
            }
            return zip.content(files.getFirst(), zip);
        } catch (IOException e) {
            zip.close();
            throw e;
        }
    }

    /** The library wraps what the channel throws. */
    private static void throwIfOurs(Exception failure) throws IOException {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof StorageException || cause instanceof FormatException) {
                throw (IOException) cause;
            }
        }
    }

    /** The names of a workbook's parts match in any case, and some writers use backslashes. */
    private static String key(String name) {
        return name.replace('\\', '/').toLowerCase(Locale.ROOT);
    }

    public boolean has(String name) {
        return parts.containsKey(key(name));
    }

    public InputStream open(String name) throws IOException {
        ZipArchiveEntry part = parts.get(key(name));
        if (part == null) {
            throw Refusals.corrupt("its part " + Refusals.quoted(name) + " is missing");
        }
        if (part.getSize() > UNCHECKED_SIZE && part.getSize() / MAX_RATIO > part.getCompressedSize()) {
            throw Refusals.tooLarge("its part " + Refusals.quoted(name) + " unpacks to over " + MAX_RATIO
                    + " times its size, as a zip bomb does");
        }
        return content(part, () -> {});
    }

    private InputStream content(ZipArchiveEntry part, Closeable owner) throws IOException {
        if (part.getGeneralPurposeBit().usesEncryption()) {
            throw new FormatException(Code.ENCRYPTED, "encrypted: the zip archive is protected by a password");
        }
        if (!zip.canReadEntryData(part)) {
            throw Refusals.unsupported("zip compression method " + part.getMethod());
        }
        try {
            return new Checked(zip.getInputStream(part), part, owner);
        } catch (IOException | IllegalArgumentException e) {
            throwIfOurs(e);
            throw damaged(part);
        }
    }

    private static FormatException damaged(ZipArchiveEntry part) {
        return Refusals.corrupt("its part " + Refusals.quoted(part.getName()) + " is damaged");
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private final class Checked extends BulkStream {
        private final InputStream in;
        private final ZipArchiveEntry part;
        private final Closeable owner;
        private final CRC32 crc = new CRC32();
        private long size;

        Checked(InputStream in, ZipArchiveEntry part, Closeable owner) {
            this.in = in;
            this.part = part;
            this.owner = owner;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            run.checkCancelled();
            int count;
            try {
                count = in.read(buffer, offset, length);
            } catch (IOException e) {
                throwIfOurs(e);
                throw damaged(part);
            }
            crc.update(buffer, offset, Math.max(count, 0));
            size += Math.max(count, 0);
            if (size > part.getSize() || (count < 0 && (size < part.getSize() || crc.getValue() != part.getCrc()))) {
                throw damaged(part);
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            try (owner) {
                in.close();
            }
        }
    }

    /** Stops the library while it reads a directory that is too long. */
    private static final class Limited implements RangeFile {
        private final RangeFile file;
        private long limit = MAX_DIRECTORY;

        Limited(RangeFile file) {
            this.file = file;
        }

        @Override
        public InputStream stream(long offset) throws IOException {
            return BoundedInputStream.builder()
                    .setInputStream(file.stream(offset))
                    .setAfterRead(count -> {
                        limit -= count;
                        if (limit < 0) {
                            throw Refusals.tooLarge("its zip directory is over 4 MiB");
                        }
                    })
                    .get();
        }

        @Override
        public String name() {
            return file.name();
        }

        @Override
        public long size() throws IOException {
            return file.size();
        }

        @Override
        public byte[] read(long offset, int length) throws IOException {
            return file.read(offset, length);
        }

        @Override
        public Optional<Path> localPath() {
            return file.localPath();
        }
    }
}
