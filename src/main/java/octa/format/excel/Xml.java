package octa.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import octa.format.FormatException;
import octa.format.support.Refusals;
import octa.format.text.MemoryBudget;
import octa.format.text.TextSource;
import octa.format.text.ZipParts;
import octa.run.CancelledException;
import octa.storage.io.BulkStream;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Pulls the elements of one part by their local names. It follows no DTD, and bounds all that the parser holds. */
final class Xml implements Closeable {
    /** The most characters that a cell can hold. */
    static final int MAX_TEXT = 32_767;
    /** The parser holds a whole tag or comment, and every distinct name. */
    private static final int MAX_TAG_BYTES = 2 << 20;

    private static final int UNCHARGED_TAG_BYTES = 64 << 10;
    private static final int MAX_NAMES = 2000;
    private static final int MAX_DEPTH = 100;

    private final String part;
    private final InputStream content;
    private final MemoryBudget budget;
    private final Set<String> names = new HashSet<>();
    private final XMLStreamReader reader;
    private @Nullable IOException failure;
    private int tagBytes;
    private int longestTag = UNCHARGED_TAG_BYTES;
    private int depth;
    private boolean textWasCut;

    private Xml(String part, InputStream content, MemoryBudget budget) throws IOException {
        this.part = part;
        this.content = content;
        this.budget = budget;
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // These count every &amp; in a part. Without a DTD there is no entity that could grow.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.maxElementDepth", MAX_DEPTH);
        // Decoded here, because the parser prints to stderr when it meets a bad byte.
        BOMInputStream in = TextSource.withoutMark(new Metered());
        Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : UTF_8;
        try {
            reader = factory.createXMLStreamReader(new InputStreamReader(in, charset.newDecoder()));
        } catch (XMLStreamException _) {
            throw failed();
        }
    }

    static Xml open(ZipParts zip, String part, MemoryBudget budget) throws IOException {
        InputStream content = zip.open(part);
        try {
            return new Xml(part, content, budget);
        } catch (IOException | CancelledException e) {
            content.close();
            throw e;
        }
    }

    /** How many elements are open, with the current one. */
    int depth() {
        return depth;
    }

    /** Moves to the next element at any level inside the one at this depth, or with 0 inside the document. */
    boolean nextInside(int parent) throws IOException {
        while (true) {
            int event = advance();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
            if (depth < parent || event == XMLStreamConstants.END_DOCUMENT) {
                return false;
            }
        }
    }

    String name() {
        return reader.getLocalName();
    }

    /** By its local name. Empty where it is absent. */
    String attribute(String name) {
        return Objects.requireNonNullElse(reader.getAttributeValue(null, name), "");
    }

    /** A count or a position as XML spells it, or -1. */
    static int index(String digits) {
        int value = digits.isEmpty() || digits.length() > 9 ? -1 : 0;
        for (int i = 0; i < digits.length() && value >= 0; i++) {
            char c = digits.charAt(i);
            value = c >= '0' && c <= '9' ? 10 * value + (c - '0') : -1;
        }
        return value;
    }

    /** Reads to the end of the current element. */
    void appendText(StringBuilder text) throws IOException {
        appendText(text, () -> "");
    }

    /** {@code element} gives the text that each element inside stands for, as the parser reaches its start. */
    void appendText(StringBuilder text, Supplier<String> element) throws IOException {
        for (int own = depth; depth >= own; ) {
            int event = advance();
            if (event == XMLStreamConstants.CHARACTERS) {
                text.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
            } else if (event == XMLStreamConstants.START_ELEMENT) {
                text.append(element.get());
            }
            if (text.length() > MAX_TEXT) {
                text.setLength(MAX_TEXT);
                textWasCut = true;
            }
        }
    }

    void requireWholeText(boolean required) throws FormatException {
        if (required && textWasCut) {
            throw Refusals.tooLarge("a cell has over 32,767 characters");
        }
    }

    private int advance() throws IOException {
        int event;
        try {
            tagBytes = 0;
            event = reader.next();
        } catch (CancelledException e) {
            throw e;
        } catch (XMLStreamException | RuntimeException _) {
            // The parser also fails unchecked, as on a control character in a DTD.
            throw failed();
        }
        switch (event) {
            case XMLStreamConstants.START_ELEMENT -> {
                depth++;
                countNames();
            }
            case XMLStreamConstants.END_ELEMENT -> depth--;
            case XMLStreamConstants.PROCESSING_INSTRUCTION -> count("", reader.getPITarget());
            case XMLStreamConstants.DTD -> throw corrupt("has a DTD, which no workbook has");
            default -> {}
        }
        return event;
    }

    private void countNames() throws FormatException {
        count(reader.getPrefix(), reader.getLocalName());
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            count(reader.getAttributePrefix(i), reader.getAttributeLocalName(i));
        }
        for (int i = 0; i < reader.getNamespaceCount(); i++) {
            count(reader.getNamespacePrefix(i), Objects.requireNonNullElse(reader.getNamespaceURI(i), ""));
        }
    }

    private void count(@Nullable String prefix, String local) throws FormatException {
        String name = prefix == null || prefix.isEmpty() ? local : prefix + ":" + local;
        if (!names.contains(name)) {
            budget.charge(4L * name.length());
            names.add(name);
            if (names.size() > MAX_NAMES) {
                throw corrupt("has thousands of kinds of tag");
            }
        }
    }

    /** What the parser was told by the stream, if anything, since it wraps or swallows that. */
    private IOException failed() {
        return failure != null ? failure : corrupt("is not valid XML");
    }

    FormatException corrupt(String fault) {
        return Refusals.corrupt("its part " + Refusals.quoted(part) + " " + fault);
    }

    @Override
    public void close() throws IOException {
        content.close();
    }

    private final class Metered extends BulkStream {
        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            try {
                int count = content.read(buffer, offset, length);
                tagBytes += count;
                if (tagBytes > MAX_TAG_BYTES) {
                    throw Refusals.tooLarge("its part " + Refusals.quoted(part) + " has a tag of over 2 MiB");
                }
                if (tagBytes > longestTag) {
                    budget.charge(8L * (tagBytes - longestTag));
                    longestTag = tagBytes;
                }
                return count;
            } catch (IOException e) {
                failure = e;
                throw e;
            }
        }
    }
}
