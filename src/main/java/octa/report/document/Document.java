package octa.report.document;

import java.util.List;
import java.util.function.Supplier;
import octa.report.Destination;
import octa.run.Scope;
import octa.run.Warning;

/**
 * The answer to one question.
 *
 * @param facts stand with the verdict: the places, the bar, and short lines
 * @param warnings close the page; a terminal has had them on stderr
 */
public record Document(
        Verdict verdict, Scope scope, List<Block> facts, List<Block> body, List<Warning> warnings, Suite suite) {
    /**
     * The answer in short.
     *
     * @param title heads the page, and {@code summary} stands below it
     * @param headline the first line on a terminal
     * @param limits what narrowed or weakened the check; empty if nothing did
     */
    public record Verdict(State state, boolean complete, String title, Text headline, String summary, String limits) {}

    /** The result as tests, for a CI server. {@code fails} says that a difference fails the run. */
    public record Suite(String name, String summary, boolean fails, Supplier<List<Case>> cases) {}

    /** {@code type} is a status or a kind, and {@code message} says why. */
    public record Case(String name, Outcome outcome, String type, String message) {}

    public enum Outcome {
        PASSED,
        /** Something differs. */
        FAILURE,
        /** octa could not tell. */
        ERROR
    }

    public void write(Destination to) {
        switch (to.format()) {
            case TABLE -> new TerminalRenderer(to.out(), to.style()).write(this);
            case HTML -> new PageRenderer(to.out()).write(this);
            case JUNIT -> new JunitRenderer(this).write(to.out());
            default -> throw new IllegalArgumentException("a document has no format " + to.format());
        }
    }
}
