package octa.report.document;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import octa.error.Printable;
import octa.report.Output;
import octa.report.ScopeWords;
import octa.report.document.Document.Case;
import octa.report.document.Document.Outcome;
import octa.run.Scope;

/** Writes a document as one JUnit test suite, which CI servers know how to show. */
final class JunitRenderer {
    private final String name;
    private final String summary;
    private final Scope scope;
    private final List<Case> cases;

    JunitRenderer(Document document) {
        Document.Suite suite = document.suite();
        this.name = suite.name();
        this.summary = suite.summary();
        this.scope = document.scope();
        this.cases = new ArrayList<>(suite.cases().get());
        // The verdict is a case too where the others do not show it, so that a bad result is never all green.
        boolean complete = document.verdict().complete();
        Outcome verdict = !complete ? Outcome.ERROR : suite.fails() ? Outcome.FAILURE : Outcome.PASSED;
        if (count(verdict) == 0) {
            cases.addFirst(new Case("verdict", verdict, complete ? "different" : "incomplete", summary));
        }
    }

    void write(Output out) {
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out.dataWriter());
            out.line("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
            xml.writeStartElement("testsuites");
            writeCounts(xml);
            xml.writeStartElement("testsuite");
            writeCounts(xml);
            xml.writeAttribute("timestamp", scope.started().replace("Z", ""));
            for (Case test : cases) {
                // A line for each case keeps a large file readable.
                xml.writeCharacters(out.isTerminal() ? "" : "\n");
                write(test, xml);
            }
            xml.writeStartElement("system-out");
            xml.writeCharacters(text(summary + ". " + ScopeWords.checked(scope) + "."));
            xml.writeEndDocument();
            xml.flush();
            out.write('\n');
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    private void writeCounts(XMLStreamWriter xml) throws XMLStreamException {
        xml.writeAttribute("name", text(name));
        xml.writeAttribute("tests", Integer.toString(cases.size()));
        xml.writeAttribute("failures", Long.toString(count(Outcome.FAILURE)));
        xml.writeAttribute("errors", Long.toString(count(Outcome.ERROR)));
        Duration time = Duration.between(Instant.parse(scope.started()), Instant.parse(scope.finished()));
        xml.writeAttribute("time", Long.toString(time.toSeconds()));
    }

    private void write(Case test, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", text(name));
        xml.writeAttribute("name", text(test.name()));
        if (test.outcome() != Outcome.PASSED) {
            xml.writeEmptyElement(test.outcome() == Outcome.FAILURE ? "failure" : "error");
            xml.writeAttribute("type", text(test.type()));
            xml.writeAttribute("message", text(test.message()));
        }
        xml.writeEndElement();
    }

    private long count(Outcome outcome) {
        return cases.stream().filter(test -> test.outcome() == outcome).count();
    }

    /** XML 1.0 cannot hold control characters, or the last two code points of the basic plane. */
    private static String text(String text) {
        return Printable.of(text).replace("\uFFFE", "\\ufffe").replace("\uFFFF", "\\uffff");
    }
}
