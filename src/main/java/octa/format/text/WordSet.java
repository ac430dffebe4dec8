package octa.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;

/** A few words, looked up by their bytes. */
public final class WordSet {
    private final byte[][] words;
    private final boolean anyCase;
    /** A bit for each word's length, modulo 64, which turns most cells away at once. */
    private final long lengths;

    private WordSet(List<byte[]> words, boolean anyCase) {
        this.words = words.toArray(new byte[0][]);
        this.anyCase = anyCase;
        lengths = words.stream().mapToLong(word -> 1L << word.length).reduce(0, (one, other) -> one | other);
    }

    public static WordSet anyCase(String... lowerCase) {
        var words = new ArrayList<byte[]>();
        for (String word : lowerCase) {
            words.add(word.getBytes(UTF_8));
        }
        return new WordSet(words, true);
    }

    /** Trims each word, as a cell is trimmed. */
    public static WordSet exactly(List<String> texts) {
        return new WordSet(
                texts.stream().map(text -> text.trim().getBytes(UTF_8)).toList(), false);
    }

    public boolean contains(byte[] text, int from, int to) {
        return indexOf(text, from, to) >= 0;
    }

    public int indexOf(byte[] text, int from, int to) {
        return (lengths & (1L << (to - from))) == 0 ? -1 : search(text, from, to);
    }

    private int search(byte[] text, int from, int to) {
        for (int i = 0; i < words.length; i++) {
            if (words[i].length == to - from && matches(words[i], text, from)) {
                return i;
            }
        }
        return -1;
    }

    private boolean matches(byte[] word, byte[] text, int from) {
        for (int i = 0; i < word.length; i++) {
            byte b = text[from + i];
            if (word[i] != (anyCase && b >= 'A' && b <= 'Z' ? b | 0x20 : b)) {
                return false;
            }
        }
        return true;
    }
}
