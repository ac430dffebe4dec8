package octa.report.document;

import java.util.Locale;
import octa.report.Style.Tone;

/** How good or bad something is. It sets the colour, and on the page a sign too. */
public enum State {
    SAME(Tone.GOOD),
    DIFFERENT(Tone.BAD),
    MISSING(Tone.CAUTION),
    ADDED(Tone.NOTE),
    ERROR(Tone.BAD),
    BREAKING(Tone.BAD),
    COMPATIBLE(Tone.CAUTION),
    COSMETIC(Tone.NOTE);

    final Tone tone;

    State(Tone tone) {
        this.tone = tone;
    }

    /** Also its class in the style sheet. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
