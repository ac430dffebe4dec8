package octa.storage.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A path inside a folder, joined by {@code /}. It is kept and ordered as bytes, since a name need not be UTF-8. */
public final class EntryPath implements Comparable<EntryPath> {
    public static final EntryPath ROOT = new EntryPath(new byte[0]);

    private final byte[] bytes;

    private EntryPath(byte[] bytes) {
        this.bytes = bytes;
    }

    public static EntryPath of(String path) {
        return new EntryPath(path.getBytes(UTF_8));
    }

    public static EntryPath of(byte[] path) {
        return new EntryPath(path.clone());
    }

    /**
     * A path that comes from a list or an archive, without any {@code ./} at its start.
     *
     * @throws IllegalArgumentException with a message for the user, if the path is empty or could leave its folder
     */
    public static EntryPath literal(byte[] path) {
        int start = 0;
        while (path.length > start + 1 && path[start] == '.' && path[start + 1] == '/') {
            start += 2;
        }
        var literal = new EntryPath(Arrays.copyOfRange(path, start, path.length));
        if (literal.isRoot()) {
            throw new IllegalArgumentException("a path is empty");
        }
        if (literal.bytes[0] == '/') {
            throw new IllegalArgumentException(of(path) + " is an absolute path; paths start inside the folder");
        }
        if (("/" + literal + "/").contains("/../")) {
            throw new IllegalArgumentException(of(path) + " has .. in it; paths stay inside the folder");
        }
        return literal;
    }

    public EntryPath child(String name) {
        return child(name.getBytes(UTF_8));
    }

    public EntryPath child(byte[] name) {
        if (isRoot()) {
            return of(name);
        }
        byte[] joined = Arrays.copyOf(bytes, bytes.length + 1 + name.length);
        joined[bytes.length] = '/';
        System.arraycopy(name, 0, joined, bytes.length + 1, name.length);
        return new EntryPath(joined);
    }

    public boolean isRoot() {
        return bytes.length == 0;
    }

    public EntryPath parent() {
        return new EntryPath(Arrays.copyOf(bytes, Math.max(0, lastSlash())));
    }

    /** The folders from the top down to this one, without the root. */
    public List<EntryPath> withAncestors() {
        List<EntryPath> chain = new ArrayList<>();
        for (EntryPath at = this; !at.isRoot(); at = at.parent()) {
            chain.add(at);
        }
        return chain.reversed();
    }

    /** What every path inside this folder starts with: its own path and a slash, or nothing for the root. */
    public EntryPath asPrefix() {
        return child(ROOT.bytes);
    }

    /** Compares bytes, so {@code ab} starts with {@code a}. */
    public boolean startsWith(EntryPath prefix) {
        int length = prefix.bytes.length;
        return length <= bytes.length && Arrays.equals(bytes, 0, length, prefix.bytes, 0, length);
    }

    public boolean endsWithSlash() {
        return !isRoot() && bytes[bytes.length - 1] == '/';
    }

    /** The first part of the path, or the root for a file at the top level. */
    public EntryPath topFolder() {
        for (int at = 0; at < bytes.length; at++) {
            if (bytes[at] == '/') {
                return new EntryPath(Arrays.copyOf(bytes, at));
            }
        }
        return ROOT;
    }

    /** The last part, as {@link #toString} shows it. */
    public String name() {
        return new EntryPath(Arrays.copyOfRange(bytes, lastSlash() + 1, bytes.length)).toString();
    }

    /** How many folders lie between the root and this path. */
    public int depth() {
        int slashes = 0;
        for (byte b : bytes) {
            if (b == '/') {
                slashes++;
            }
        }
        return slashes;
    }

    public byte[] toBytes() {
        return bytes.clone();
    }

    public boolean isAscii() {
        for (byte b : bytes) {
            if (b < 0) {
                return false;
            }
        }
        return true;
    }

    public boolean isUtf8() {
        return isAscii() || Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8));
    }

    /** The path in a Unicode normal form. One that is not UTF-8 has no other spelling. */
    public EntryPath normalized(Normalizer.Form form) {
        if (isAscii() || !isUtf8()) {
            return this;
        }
        String text = toString();
        return Normalizer.isNormalized(text, form) ? this : of(Normalizer.normalize(text, form));
    }

    private int lastSlash() {
        int at = bytes.length - 1;
        while (at >= 0 && bytes[at] != '/') {
            at--;
        }
        return at;
    }

    @Override
    public int compareTo(EntryPath other) {
        return Arrays.compareUnsigned(bytes, other.bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EntryPath path && Arrays.equals(bytes, path.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    /** The path as text, with each byte that is not UTF-8 as {@code \xNN}. */
    @Override
    public String toString() {
        String text = new String(bytes, UTF_8);
        if (text.indexOf('\uFFFD') < 0) {
            return text;
        }
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(bytes.length * 4);
        for (CoderResult result = decoder.decode(in, out, true);
                result.isError();
                result = decoder.decode(in, out, true)) {
            for (int i = 0; i < result.length(); i++) {
                out.put("\\x").put(HexFormat.of().withUpperCase().toHexDigits(in.get()));
            }
        }
        return out.flip().toString();
    }
}
