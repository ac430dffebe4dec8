package octa.manifest.checksums;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.manifest.ManifestPaths;
import octa.storage.model.Checksum.Algorithm;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;

/** One line of a checksum list. Its text has one char for each byte, since a name need not be UTF-8. */
record ChecksumLine(String name, Content.Digest digest, long size) {
    /** The mode is a space or {@code *}. BSD's {@code md5 -r} writes none. */
    private static final Pattern PLAIN =
            Pattern.compile("(?s)(?<escaped>\\\\)?(?<hex>\\p{XDigit}{32,128}+)[ \\t][ *]?+(?<name>.+)");

    private static final Pattern TAGGED = Pattern.compile(
            "(?s)(?<escaped>\\\\)?(?<tag>[A-Z][\\w/-]{1,15}) ?\\((?<name>.+)\\) ?= (?<hex>\\p{XDigit}{32,128})");
    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(.?)");

    private static final Pattern BAG_ESCAPED = Pattern.compile("(?is)(?:[^%]++|%25|%0A|%0D)*+");
    private static final Pattern DRIVE = Pattern.compile("[A-Za-z]:/");

    /** What the list's own name says: of the algorithms whose digests look alike, and whether it is BagIt's. */
    record NameHint(boolean sha256, boolean blake3, boolean blake2, boolean bag) {
        static NameHint of(String listName) {
            return new NameHint(
                    listName.matches("(?is).*sha-?256.*"),
                    listName.matches("(?is).*(b3sum.*|blake3.*|\\.b3)"),
                    listName.matches("(?is).*(b2sum.*|blake2.*|\\.b2)"),
                    listName.matches("(tag)?manifest-\\w+\\.txt"));
        }
    }

    static boolean looksLikeOne(String line) {
        return PLAIN.matcher(line).matches() || TAGGED.matcher(line).matches();
    }

    /**
     * Throws {@link IllegalArgumentException} with a message for the user.
     *
     * @param verbatim whether a backslash in a name can only be itself, as in a list whose lines end in NUL
     */
    static ChecksumLine parse(String text, NameHint hint, boolean verbatim) {
        Matcher line = PLAIN.matcher(text);
        boolean tagged = !line.matches();
        if (tagged && !line.usePattern(TAGGED).matches()) {
            throw new IllegalArgumentException(
                    "expected a checksum, two spaces and a path, or ALGORITHM (path) = checksum");
        }
        String hex = line.group("hex").toLowerCase(Locale.ROOT);
        String name = line.group("name");
        if (line.group("escaped") != null) {
            name = unescape(name);
        } else if (hint.bag()) {
            name = inBag(name);
        } else if (!verbatim) {
            name = withSlashes(name);
        }
        return new ChecksumLine(
                name, tagged ? tagged(line.group("tag"), hex) : untagged(hex, hint), Entry.UNKNOWN_SIZE);
    }

    EntryPath path() {
        if (name.endsWith("/")) {
            throw new IllegalArgumentException("its path names a folder");
        }
        return ManifestPaths.of(name);
    }

    /** A tool for Unix escapes a backslash in a name. One for Windows writes no slash. */
    static String withSlashes(String name) {
        if (name.indexOf('/') >= 0) {
            return name;
        }
        String path = name.replace('\\', '/');
        return DRIVE.matcher(path).lookingAt() ? "/" + path : path;
    }

    /** BagIt allows any number of blanks before a path. Some writers escape nothing, which a stray percent sign shows. */
    private static String inBag(String written) {
        String name = written.replaceFirst("^[ \\t]+", "");
        return BAG_ESCAPED.matcher(name).matches()
                ? name.replaceAll("%0[Aa]", "\n").replaceAll("%0[Dd]", "\r").replace("%25", "%")
                : name;
    }

    static Content.Digest tagged(String tag, String hex) {
        Algorithm algorithm = switch (tag) {
            case "MD5" -> Algorithm.MD5;
            case "SHA1" -> Algorithm.SHA1;
            case "SHA256", "SHA2-256" -> Algorithm.SHA256;
            case "SHA512", "SHA2-512" -> Algorithm.SHA512;
            case "BLAKE3" -> Algorithm.BLAKE3;
            default -> throw unsupported(tag);
        };
        if (hex.length() != 2 * algorithm.length()) {
            throw new IllegalArgumentException(
                    "a checksum of " + tag + " has " + 2 * algorithm.length() + " digits, and not " + hex.length());
        }
        return Content.Digest.of(algorithm, hex);
    }

    private static Content.Digest untagged(String hex, NameHint hint) {
        return switch (hex.length()) {
            case 32 -> Content.Digest.of(Algorithm.MD5, hex);
            case 40 -> Content.Digest.of(Algorithm.SHA1, hex);
            case 64 ->
                hint.sha256() == hint.blake3()
                        ? Content.Digest.sha256OrBlake3(hex)
                        : Content.Digest.of(hint.sha256() ? Algorithm.SHA256 : Algorithm.BLAKE3, hex);
            case 128 -> {
                if (hint.blake2()) {
                    throw unsupported("BLAKE2, which the list's name suggests,");
                }
                yield Content.Digest.of(Algorithm.SHA512, hex);
            }
            default -> throw unsupported("a checksum of " + hex.length() + " digits");
        };
    }

    private static IllegalArgumentException unsupported(String what) {
        return new IllegalArgumentException(what + " is not one of MD5, SHA-1, SHA-256, SHA-512 and BLAKE3");
    }

    private static String unescape(String name) {
        return ESCAPE.matcher(name).replaceAll(escape -> switch (escape.group(1)) {
            case "\\" -> "\\\\";
            case "n" -> "\n";
            case "r" -> "\r";
            default -> throw new IllegalArgumentException("its path has an escape other than \\\\, \\n and \\r");
        });
    }
}
