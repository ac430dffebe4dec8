package octa.backend.sftp.ssh;

import java.util.List;
import java.util.regex.Pattern;

/** OpenSSH's patterns, with {@code *} and {@code ?}. */
final class Wildcards {
    private Wildcards() {}

    static boolean matches(String pattern, String text) {
        String regex = Pattern.quote(pattern).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q");
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE).matcher(text).matches();
    }

    /** True if a pattern matches, and none that starts with {@code !} does. */
    static boolean anyMatches(List<String> patterns, String text) {
        return patterns.stream().anyMatch(pattern -> matches(pattern, text))
                && patterns.stream()
                        .noneMatch(pattern -> pattern.startsWith("!") && matches(pattern.substring(1), text));
    }
}
