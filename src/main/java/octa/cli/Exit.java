package octa.cli;

/** The exit codes, as with {@code diff}. */
public enum Exit {
    OK(0),
    DIFFERS(1),
    TROUBLE(2),
    CLOSED_PIPE(141);

    private final int code;

    Exit(int code) {
        this.code = code;
    }

    /** An incomplete answer is never 0 or 1, whatever it found. */
    static Exit of(boolean complete, boolean differs) {
        return !complete ? TROUBLE : differs ? DIFFERS : OK;
    }

    public int code() {
        return code;
    }
}
