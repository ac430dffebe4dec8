package octa.format.infer;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import octa.format.FileSchema;
import octa.format.FileWarning;
import octa.format.Loading;
import octa.format.text.TextSource;
import octa.schema.Column;
import octa.schema.Schema;

/** Collects what was learnt about one file, and packs it into what a scan keeps. */
public final class Findings {
    /** Shared, since a scan may keep 100,000 files and there are few ways to write one. */
    private static final Map<Map<String, String>, Map<String, String>> SPELLINGS = new ConcurrentHashMap<>();

    private static final int MAX_WARNINGS = 8;

    private final Map<String, String> spelling = new TreeMap<>();
    private final Set<String> shortYears = new HashSet<>();
    private final List<FileSchema.Evidence> endNotes = new ArrayList<>();
    private final List<FileWarning> warnings = new ArrayList<>();
    private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
    private final List<Integer> ends = new ArrayList<>();

    /** The first answer for an aspect stands. */
    public void spelled(String aspect, String how) {
        spelling.putIfAbsent(aspect, how);
    }

    public void spelledWith(String aspect, boolean present) {
        spelled(aspect, present ? "yes" : "no");
    }

    public void hasShortYears(String column) {
        shortYears.add(column);
    }

    public void endNote(long line, String text) {
        endNotes.add(new FileSchema.Evidence(line, text));
    }

    /** Call once all of the text has been read. */
    public void describeEncoding(TextSource text) {
        spelled("byte order mark", text.mark());
        if (text.showsEncoding()) {
            spelled("encoding", text.encoding());
        }
        String damage = text.damage();
        if (damage != null) {
            warn("undecodable-bytes", text.encoding(), damage);
        } else if (text.isEncodingAGuess()) {
            warn(
                    "guessed-encoding",
                    text.encoding(),
                    "it was read as " + text.encoding() + ", which is a guess; --encoding names the encoding");
        }
    }

    /** {@code subject} is as in {@link FileWarning}. */
    public void warn(String code, String subject, String message) {
        if (warnings.size() < MAX_WARNINGS) {
            warnings.add(new FileWarning(code, subject, message));
        }
    }

    /** Called for every column and field of the schema in order, each before the fields inside it. */
    void remember(Profile profile, boolean decimalComma, boolean grouped) {
        PackedValues.pack(profile, decimalComma, grouped, packed);
        ends.add(packed.size());
    }

    public FileSchema.Inferred toSchema(List<Column> columns, boolean ordered, Loading loading) {
        Shape shape = Shape.of(new Schema(columns));
        var offsets = new int[ends.size() + 1];
        for (int i = 0; i < ends.size(); i++) {
            offsets[i + 1] = ends.get(i);
        }
        Map<String, String> own = Collections.unmodifiableMap(spelling);
        return new FileSchema.Inferred(
                shape.schema(),
                ordered,
                new PackedValues(shape, packed.toByteArray(), offsets),
                Objects.requireNonNullElse(SPELLINGS.putIfAbsent(own, own), own),
                List.copyOf(warnings),
                loading,
                Set.copyOf(shortYears),
                List.copyOf(endNotes));
    }
}
