package octa.format.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.Inflater;
import octa.compression.ArchiveInput;
import octa.compression.BadArchiveException;
import octa.compression.ZipContent;
import octa.compression.ZipDirectory;
import octa.compression.ZipMember;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.Loading.Packing;
import octa.format.support.Refusals;
import octa.run.Run;
import octa.storage.io.BufferedFile;
import octa.storage.io.BulkStream;
import octa.storage.io.RangeFile;

/** The files in a zip archive by their names, as a workbook needs them, with each failure as a reader's reason. */
public final class ZipParts implements Closeable {
    /** Sheets shrink by a factor of 10 to 50, and deflate can reach 1,000. */
    private static final int MAX_RATIO = 300;

    private static final int UNCHECKED_SIZE = 16 << 20;

    /** The whole directory is held in memory. */
    private static final int MAX_DIRECTORY = 4 << 20;

    private static final int HEAD = 512;

    /** Says what a file is instead of a zip archive. */
    public interface Misnamed {
        FormatException explain(byte[] head) throws IOException;
    }

    private final BufferedFile file;
    private final ZipDirectory directory;
    private final Run run;
    private final Map<String, ZipMember> parts = new LinkedHashMap<>();

    private ZipParts(BufferedFile file, Run run) throws IOException {
        this.file = file;
        this.run = run;
        this.directory = ZipDirectory.find(file);
        if (directory.end() - directory.start() > MAX_DIRECTORY) {
            throw Refusals.tooLarge("its zip directory is over 4 MiB");
        }
        try {
            directory.read(file, member -> parts.put(key(member.text()), member), run);
        } catch (ArchiveInput.ReadFailure e) {
            throw e.failure();
        }
    }

    public static ZipParts open(RangeFile stored, Misnamed misnamed, Run run) throws IOException {
        var file = new BufferedFile(stored);
        try {
            return new ZipParts(file, run);
        } catch (IOException e) {
            try (file) {
                if (!(e instanceof BadArchiveException)) {
                    throw e;
                }
                byte[] head = file.read(0, (int) Math.min(HEAD, file.size()));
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
            List<ZipMember> files = zip.parts.values().stream()
                    .filter(part -> Packing.isContent(part.text()))
                    .toList();
            if (files.size() != 1) {
                throw Refusals.unsupported("the zip archive holds " + files.size() + " files, and not one");
            }
            return zip.new Part(files.getFirst(), zip);
        } catch (IOException e) {
            zip.close();
            throw e;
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
        ZipMember part = parts.get(key(name));
        if (part == null) {
            throw Refusals.corrupt("its part " + Refusals.quoted(name) + " is missing");
        }
        if (part.size() > UNCHECKED_SIZE && part.size() / MAX_RATIO > part.packedSize()) {
            throw Refusals.tooLarge("its part " + Refusals.quoted(name) + " unpacks to over " + MAX_RATIO
                    + " times its size, as a zip bomb does");
        }
        return new Part(part, () -> {});
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private final class Part extends BulkStream {
        private final ZipMember member;
        private final Closeable owner;
        private final Inflater inflater = new Inflater(true);
        private final InputStream content;

        Part(ZipMember member, Closeable owner) throws IOException {
            this.member = member;
            this.owner = owner;
            if (member.isEncrypted()) {
                throw new FormatException(Code.ENCRYPTED, "encrypted: the zip archive is protected by a password");
            }
            InputStream opened;
            try {
                var stored = new ArchiveInput(file, Math.clamp(directory.headerOf(member), 0L, directory.start()), run);
                opened = ZipContent.open(member, directory.packedContent(member, stored), inflater);
            } catch (IOException | ArchiveInput.ReadFailure | IllegalArgumentException e) {
                throw explain(e);
            }
            if (opened == null) {
                throw Refusals.unsupported("zip compression method " + member.method());
            }
            this.content = opened;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            run.checkCancelled();
            try {
                return content.read(buffer, offset, length);
            } catch (IOException
                    | ArchiveInput.ReadFailure
                    | IllegalArgumentException
                    | IllegalStateException
                    | IndexOutOfBoundsException e) {
                throw explain(e);
            }
        }

        private IOException explain(Exception failure) {
            return failure instanceof ArchiveInput.ReadFailure storage
                    ? storage.failure()
                    : Refusals.corrupt("its part " + Refusals.quoted(member.text()) + " is damaged");
        }

        @Override
        public void close() throws IOException {
            try (owner;
                    inflater) {
                content.close();
            }
        }
    }
}
