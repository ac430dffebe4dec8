package octa.format.text;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_32BE;
import static java.nio.charset.StandardCharsets.UTF_32LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.HexFormat;

/** What a text's first bytes say about it. UTF-8 here stands for any encoding that writes ASCII as ASCII. */
public record Encoding(Charset charset, int markLength) {
    public static Encoding of(byte[] head) {
        String start = HexFormat.of().formatHex(head, 0, Math.min(head.length, 4));
        if (start.startsWith("efbbbf")) {
            return new Encoding(UTF_8, 3);
        }
        if (start.equals("fffe0000") || start.equals("0000feff")) {
            return new Encoding(head[0] == 0 ? UTF_32BE : UTF_32LE, 4);
        }
        if (start.startsWith("fffe") || start.startsWith("feff")) {
            return new Encoding(start.startsWith("feff") ? UTF_16BE : UTF_16LE, 2);
        }
        // Without a mark, UTF-16 shows by the zero byte beside each ASCII character.
        int pairs = Math.min(head.length, 512) / 2;
        int little = 0;
        int big = 0;
        for (int i = 0; i < 2 * pairs; i += 2) {
            little += head[i] >= '\t' && head[i + 1] == 0 ? 1 : 0;
            big += head[i] == 0 && head[i + 1] >= '\t' ? 1 : 0;
        }
        if (pairs > 1 && 2 * Math.abs(little - big) > pairs) {
            return new Encoding(little > big ? UTF_16LE : UTF_16BE, 0);
        }
        return new Encoding(UTF_8, 0);
    }

    /** UTF-8, UTF-16 or UTF-32, without the byte order. */
    String family() {
        return charset.name().replace("LE", "").replace("BE", "");
    }

    static Charset windows1252() {
        return Charset.forName("windows-1252");
    }

    /** As UTF-8 where the bytes are that, and otherwise as Windows-1252. */
    public static String decode(byte[] bytes, int from, int to) {
        var check = new Utf8Check();
        check.update(bytes, from, to);
        return new String(bytes, from, to - from, check.isWhole() ? UTF_8 : windows1252());
    }
}
