package octa.format.csv;

import octa.format.TextSettings;

/**
 * The ways of quoting that are tried where RFC 4180 makes no sense of a file. One is taken only if every row then has
 * the header's cells. In an example, a slash ends a line.
 */
enum QuotingRule {
    /** Spark and MySQL put a backslash before a quote or a delimiter. */
    BACKSLASH("id,name/1,\"the \\\"tall\\\", old elm\"/") {
        @Override
        boolean holds(Dialect tried, QuoteSigns signs, TextSettings settings) {
            return settings.escape() == null && signs.backslash;
        }

        @Override
        Dialect apply(Dialect tried) {
            return tried.withQuoting(tried.quote(), '\\');
        }
    },

    /** Most writers of tab- and pipe-separated text quote nothing, so a quote that would join rows is only text. */
    UNQUOTED("id\tname\tn/1\t\"Best lamp\t2/2\tshelf 30\"\t3/") {
        @Override
        boolean holds(Dialect tried, QuoteSigns signs, TextSettings settings) {
            return settings.quote() == null
                    && (tried.delimiter() == '\t' || tried.delimiter() == '|')
                    && signs.joiningLine > 0
                    && !signs.quotedFirstRow;
        }

        @Override
        Dialect apply(Dialect tried) {
            return tried.withQuoting(TextSettings.NONE, tried.escape());
        }
    };

    /** What a scanner saw that speaks for or against these rules. */
    static final class QuoteSigns {
        /** A backslash stood before a quote or a delimiter, where the text made no sense. */
        boolean backslash;

        /** The line of the first quote that ran over a line end, and either over a delimiter or to the end; or 0. */
        long joiningLine;

        boolean quotedFirstRow;
    }

    private final String example;

    QuotingRule(String example) {
        this.example = example;
    }

    String example() {
        return example;
    }

    abstract boolean holds(Dialect tried, QuoteSigns signs, TextSettings settings);

    abstract Dialect apply(Dialect tried);
}
