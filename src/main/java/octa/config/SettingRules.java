package octa.config;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What each setting may be. Quarkus's own converters are too lenient: they read "maybe" as false. */
final class SettingRules {
    private static final Pattern DURATION = Pattern.compile("([0-9]{1,9}) ?(ms|s|m|h)?");

    static final Map<String, Rule> BY_KEY = Map.of(
            "octa.compare.max-files", new Whole(1),
            "octa.drift.max-depth", new Whole(0),
            "octa.mcp.row-limit", new Whole(0),
            "octa.mcp.response-byte-budget", new Whole(1),
            "octa.mcp.cell-byte-cap", new Whole(1),
            "octa.mcp.read-only", new Flag(),
            "octa.network.timeout", new Time(1),
            "octa.network.retries", new Whole(0),
            "octa.network.patience", new Time(0));

    private SettingRules() {}

    sealed interface Rule {
        /** The value in a spelling that Quarkus converts, or empty if it breaks the rule. */
        Optional<String> check(String text);

        /** Completes the sentence "It must be ...". */
        String expected();
    }

    private record Whole(int least) implements Rule {
        @Override
        public Optional<String> check(String text) {
            try {
                return Integer.parseInt(text) >= least ? Optional.of(text) : Optional.empty();
            } catch (NumberFormatException e) {
                return Optional.empty();
            }
        }

        @Override
        public String expected() {
            return "a whole number from " + least + " to " + Integer.MAX_VALUE;
        }
    }

    private record Flag() implements Rule {
        @Override
        public Optional<String> check(String text) {
            return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")
                    ? Optional.of(text)
                    : Optional.empty();
        }

        @Override
        public String expected() {
            return "true or false";
        }
    }

    private record Time(int leastMillis) implements Rule {
        @Override
        public Optional<String> check(String text) {
            Matcher parts = DURATION.matcher(text);
            if (!parts.matches()) {
                return Optional.empty();
            }
            ChronoUnit unit = switch (Objects.requireNonNullElse(parts.group(2), "s")) {
                case "ms" -> ChronoUnit.MILLIS;
                case "m" -> ChronoUnit.MINUTES;
                case "h" -> ChronoUnit.HOURS;
                default -> ChronoUnit.SECONDS;
            };
            Duration time = Duration.of(Long.parseLong(parts.group(1)), unit);
            boolean inRange = time.toMillis() >= leastMillis && time.compareTo(Duration.ofDays(1)) <= 0;
            return inRange ? Optional.of(time.toString()) : Optional.empty();
        }

        @Override
        public String expected() {
            return "a time from " + leastMillis + "ms to 24h, such as 500ms, 30s or 2m";
        }
    }
}
