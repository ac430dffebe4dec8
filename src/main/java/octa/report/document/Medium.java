package octa.report.document;

/** Where a document is read. A terminal gets a short version, and a page has room for more. */
public enum Medium {
    TERMINAL,
    PAGE
}
