package octa.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import octa.error.OctaException;
import octa.format.Loading.Packing;
import octa.storage.io.RangeFile;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** Chooses a file's reader: by its extension, else as {@code read_as} says, else by its first bytes. */
public final class Formats {
    public record Choice(SchemaReader reader, String extension) {}

    /** A zip file may list folders and macOS's own files first. */
    private static final int ZIP_MEMBERS_SEEN = 4;

    private final Map<String, Choice> byExtension = new TreeMap<>();
    private final List<SchemaReader> readers;
    private final @Nullable Choice readAs;

    public Formats(List<SchemaReader> readers, @Nullable String readAs) {
        this.readers = readers;
        for (SchemaReader reader : readers) {
            for (String extension : reader.extensions()) {
                byExtension.put(extension, new Choice(reader, extension));
            }
        }
        this.readAs = readAs == null ? null : named(readAs);
    }

    private Choice named(String extension) {
        Choice choice = byExtension.get(lower(extension.startsWith(".") ? extension.substring(1) : extension));
        if (choice == null) {
            List<String> plain = byExtension.keySet().stream()
                    .filter(known -> !known.contains("."))
                    .toList();
            throw new OctaException("cannot read files as '" + extension + "'; use one of " + String.join(", ", plain));
        }
        return choice;
    }

    /** Null where no reader takes the file. One that holds data in a format which it does not show is refused. */
    public @Nullable Choice choose(RangeFile file) throws IOException {
        String name = lower(file.name());
        Choice known = byExtension(name);
        if (known != null) {
            return known;
        }
        if (readAs != null) {
            // Only text is compressed, and a name need not show that it is.
            boolean text = byExtension.containsKey(readAs.extension() + Packing.GZIP.suffix());
            Choice named = byName(name);
            return text && readAs.equals(named) ? packed(readAs, packing(head(file))) : named;
        }
        // A name such as a.parquet.tmp says that the file is not ready, whatever it holds.
        if (FileNames.isNoTable(name) || (showsTable(name) && !FileNames.isCompressed(name))) {
            return null;
        }
        try {
            return byContent(file, name);
        } catch (StorageException e) {
            if (hasExtension(name) && e.code() == StorageException.Code.PERMISSION_DENIED) {
                return null;
            }
            throw e;
        }
    }

    private @Nullable Choice byContent(RangeFile file, String name) throws IOException {
        byte[] head = head(file);
        Packing packing = packing(head);
        if (packing == Packing.ZIP && hasExtension(name)) {
            return FileNames.isCompressed(name) ? byZipMember(file) : null;
        }
        for (SchemaReader reader : readers) {
            if (reader.recognises(head)) {
                return new Choice(reader, reader.extensions().getFirst());
            }
        }
        Choice inside = byExtension(FileNames.stem(name));
        if (inside != null) {
            return packing == Packing.NONE ? null : byExtension.get(inside.extension() + packing.suffix());
        }
        boolean json = !hasExtension(name) && new String(head, ISO_8859_1).matches("(?s)\\[?\\s*\\{\\s*\".*");
        boolean data =
                json || packing != Packing.NONE || FileNames.isCompressed(name) || FileNames.isPartOfATable(name);
        if (data && head.length > 0 && !FileNames.isWritersNote(name)) {
            throw new FormatException(
                    FormatException.Code.UNREAD_TABLE,
                    "it looks like data, but its name shows no format; pass --read-as (read_as), or exclude it");
        }
        return null;
    }

    /** By the name of the first file inside. The reader refuses an archive that has more. */
    private @Nullable Choice byZipMember(RangeFile file) throws IOException {
        try (var zip = new ZipInputStream(file.stream(0), ISO_8859_1)) {
            ZipEntry member = zip.getNextEntry();
            for (int seen = 1;
                    seen < ZIP_MEMBERS_SEEN && member != null && !Packing.isContent(member.getName());
                    seen++) {
                member = zip.getNextEntry();
            }
            Choice inside = member == null ? null : byExtension(lower(member.getName()));
            if (inside == null) {
                return null;
            }
            Choice zipped = byExtension.get(inside.extension() + Packing.ZIP.suffix());
            if (zipped == null) {
                throw new FormatException(
                        FormatException.Code.UNREAD_TABLE, "only plain text is read inside a zip archive; unpack it");
            }
            return zipped;
        } catch (ZipException | EOFException e) {
            throw new FormatException(
                    FormatException.Code.UNREAD_TABLE,
                    "the zip archive is damaged or encrypted, and may hold a table",
                    e);
        }
    }

    private static byte[] head(RangeFile file) throws IOException {
        return file.read(0, (int) Math.min(file.size(), SchemaReader.MAGIC_LENGTH));
    }

    private static Packing packing(byte[] head) {
        for (Packing packing : Packing.values()) {
            if (packing.starts(head)) {
                return packing;
            }
        }
        return Packing.NONE;
    }

    private Choice packed(Choice plain, Packing packing) {
        return byExtension.getOrDefault(plain.extension() + packing.suffix(), plain);
    }

    /** The longest known extension wins. With {@code read_as} csv, {@code part-0.gz} is a compressed CSV file. */
    public @Nullable Choice byName(String fileName) {
        String name = lower(fileName);
        Choice known = byExtension(name);
        return known != null || readAs == null ? known : packed(readAs, Packing.ofName(name));
    }

    /** Whether a name without a reader is that of a table all the same, as {@code a.xlsb} or {@code a.csv.lz4} is. */
    public boolean showsTable(String fileName) {
        String name = lower(fileName);
        String stem = FileNames.stem(name);
        return hasExtension(name)
                && !FileNames.isCompanion(name)
                && (FileNames.isWorkbook(name) || FileNames.isWorkbook(stem) || byExtension(stem) != null);
    }

    /** Whether the name alone shows that a file holds no rows. */
    public boolean isNotData(String fileName) {
        String name = lower(fileName);
        return FileNames.isNote(name) || (FileNames.isRowless(name) && byName(name) == null && !showsTable(name));
    }

    public static boolean hasExtension(String name) {
        return name.lastIndexOf('.') > 0;
    }

    private @Nullable Choice byExtension(String name) {
        for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
            Choice choice = byExtension.get(name.substring(dot + 1));
            if (choice != null) {
                return choice;
            }
        }
        return null;
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
