package octa.format;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import octa.error.OctaException;
import octa.storage.io.RangeFile;
import org.jspecify.annotations.Nullable;

/** Chooses a file's reader: by its extension, else as {@code read_as} says, else, with no extension, by its first bytes. */
public final class Formats {
    public record Choice(SchemaReader reader, String extension) {}

    private static final Set<String> UNREAD_TABLES = Set.of("xls", "xlsb", "ods");

    /** After a table's name, these make the name of a note about it, as in {@code part.csv.md5}. */
    private static final Set<String> COMPANIONS = Set.of(
            "md5",
            "sha1",
            "sha256",
            "sha512",
            "sig",
            "asc",
            "done",
            "ok",
            "lock",
            "log",
            "manifest",
            "meta",
            "metadata",
            "md",
            "pdf",
            "png",
            "py",
            "sql");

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
            throw new OctaException(
                    "cannot read files as '" + extension + "'; use one of " + String.join(", ", byExtension.keySet()));
        }
        return choice;
    }

    @Nullable
    public Choice choose(RangeFile file) throws IOException {
        Choice named = byName(file.name());
        if (named != null || hasExtension(file.name())) {
            return named;
        }
        byte[] head = file.read(0, (int) Math.min(file.size(), SchemaReader.MAGIC_LENGTH));
        for (SchemaReader reader : readers) {
            if (reader.recognises(head)) {
                return new Choice(reader, reader.extensions().getFirst());
            }
        }
        return null;
    }

    /** The longest known extension wins. With {@code read_as} csv, {@code part-0.gz} is a compressed CSV file. */
    @Nullable
    public Choice byName(String fileName) {
        String name = lower(fileName);
        Choice known = byExtension(name);
        return known != null || readAs == null
                ? known
                : byExtension.getOrDefault(readAs.extension() + "." + lastExtension(name), readAs);
    }

    /** Whether a name without a reader is that of a table all the same, as {@code old.xls} or {@code a.csv.bz2} is. */
    public boolean showsTable(String fileName) {
        String name = lower(fileName);
        String last = lastExtension(name);
        if (last.isEmpty() || COMPANIONS.contains(last)) {
            return false;
        }
        String stem = name.substring(0, name.length() - last.length() - 1);
        return UNREAD_TABLES.contains(last) || UNREAD_TABLES.contains(lastExtension(stem)) || byExtension(stem) != null;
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

    private static String lastExtension(String name) {
        return hasExtension(name) ? name.substring(name.lastIndexOf('.') + 1) : "";
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
