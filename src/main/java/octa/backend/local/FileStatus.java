package octa.backend.local;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** What the file system says of one name. Windows gives no identity and no change time. */
record FileStatus(Kind kind, long size, long modifiedNanos, long changedNanos, long device, long inode) {
    enum Kind {
        FILE,
        FOLDER,
        LINK,
        SPECIAL;

        static Kind ofMode(int mode) {
            return switch (mode & 0xF000) {
                case 0x8000 -> FILE;
                case 0x4000 -> FOLDER;
                case 0xA000 -> LINK;
                default -> SPECIAL;
            };
        }
    }

    static FileStatus of(Path path, LinkOption... options) throws IOException {
        if (path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            Map<String, ?> unix = Files.readAttributes(path, "unix:mode,size,lastModifiedTime,ctime,dev,ino", options);
            return new FileStatus(
                    Kind.ofMode((int) number(unix, "mode")),
                    number(unix, "size"),
                    number(unix, "lastModifiedTime"),
                    number(unix, "ctime"),
                    number(unix, "dev"),
                    number(unix, "ino"));
        }
        var basic = Files.readAttributes(path, BasicFileAttributes.class, options);
        // A Windows junction is a folder that is also "other".
        boolean link = basic.isSymbolicLink() || (basic.isDirectory() && basic.isOther());
        Kind kind = link ? Kind.LINK : basic.isDirectory() ? Kind.FOLDER : basic.isOther() ? Kind.SPECIAL : Kind.FILE;
        return new FileStatus(
                kind, basic.size(), Entry.nanos(basic.lastModifiedTime().toInstant()), Entry.UNKNOWN_TIME, 0, 0);
    }

    private static long number(Map<String, ?> attributes, String name) {
        Object value = Objects.requireNonNull(attributes.get(name));
        return value instanceof FileTime time ? Entry.nanos(time.toInstant()) : ((Number) value).longValue();
    }

    Entry entry(EntryPath path, Content content) {
        return new Entry(path, size, modifiedNanos, version(), List.of(), content, changedNanos, null);
    }

    /** Whether this is still the file that was listed. A program can restore a size and a time, but not a change time. */
    boolean isAsListed(Entry entry) {
        return kind == Kind.FILE
                && size == entry.size()
                && modifiedNanos == entry.modifiedNanos()
                && changedNanos == entry.changedNanos()
                && Objects.equals(version(), entry.version());
    }

    private @Nullable String version() {
        return changedNanos == Entry.UNKNOWN_TIME ? null : device + ":" + inode;
    }
}
