package octa.format.layout;

import octa.format.text.Cells;

/** Why a line was left out by a guess. */
enum Omission {
    TITLE("a title", "--header-row (header_row)"),
    COMMENT("comments", "--comment"),
    FOOTER("a footer", "--footer-rows (footer_rows)");

    /** Is told of each such line. The row is valid only during the call. */
    interface Listener {
        void leftOut(Cells row, Omission why);
    }

    final String words;

    /** The option that settles it. */
    final String option;

    Omission(String words, String option) {
        this.words = words;
        this.option = option;
    }
}
