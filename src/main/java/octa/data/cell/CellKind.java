package octa.data.cell;

/** What a canonical cell holds. Equal values have one kind, whatever their types. Each fits four bits. */
public final class CellKind {
    public static final int NULL = 0;
    public static final int EMPTY = 1;

    /** The next three have bytes: text or binary, the text of a long decimal, and the tokens of a nested value. */
    public static final int STRING = 2;

    public static final int BIG = 3;
    public static final int NESTED = 4;

    /** The next four have a word: 0 or 1, a whole number, and twice the bits of a double. */
    public static final int BOOLEAN = 5;

    public static final int INTEGER = 6;
    public static final int DOUBLE = 7;
    public static final int NOT_FINITE = 8;

    /** The next four have an extra number too: digits with their scale, and three times seconds with nanoseconds. */
    public static final int DECIMAL = 9;

    public static final int TIMESTAMP = 10;
    public static final int TIME = 11;
    public static final int DURATION = 12;

    /** Only inside a nested value: the start and end of a container, and the number of the next token's tolerance. */
    public static final int OPEN = 13;

    public static final int END = 14;
    public static final int LOOSE = 15;

    public static final int MASK = 15;

    private CellKind() {}

    public static boolean hasBytes(int kind) {
        return kind >= STRING && kind <= NESTED;
    }

    static boolean hasExtra(int kind) {
        return kind >= DECIMAL && kind <= DURATION;
    }
}
