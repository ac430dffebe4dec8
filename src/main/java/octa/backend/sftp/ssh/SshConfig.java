package octa.backend.sftp.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import octa.error.OctaException;

/**
 * What {@code ~/.ssh/config} says about one host. SSHD's own parser refuses a whole file for one {@code Match} block
 * and ignores {@code Include}. Here a {@code Match} block is skipped, unless it is {@code Match all}.
 */
final class SshConfig {
    private static final Pattern LINE = Pattern.compile("\\s*(\\w+)\\s*[=\\s]\\s*(.*)");
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|(\\S+)");
    private static final int MAX_INCLUDE_DEPTH = 16;

    private final Map<String, List<String>> values = new HashMap<>();
    private final String host;
    private final Path home;

    SshConfig(String host, Path home) {
        this.host = host;
        this.home = home;
        read(home.resolve(".ssh/config"), 0);
    }

    /** The words of a keyword, which is given in lower case. */
    List<String> all(String keyword) {
        return values.getOrDefault(keyword, List.of());
    }

    Optional<String> get(String keyword) {
        return all(keyword).stream().findFirst();
    }

    private void read(Path file, int depth) {
        String text;
        try {
            text = new String(Files.readAllBytes(file), UTF_8);
        } catch (NoSuchFileException e) {
            return;
        } catch (IOException e) {
            throw new OctaException(file + ": the SSH configuration cannot be read", e);
        }
        boolean applies = true;
        for (String line : text.lines().toList()) {
            Matcher setting = LINE.matcher(line);
            if (!setting.matches()) {
                continue;
            }
            String keyword = setting.group(1).toLowerCase(Locale.ROOT);
            List<String> words = words(setting.group(2));
            if (keyword.equals("host")) {
                applies = matchesHost(words);
            } else if (keyword.equals("match")) {
                applies = words.equals(List.of("all"));
            } else if (applies) {
                apply(keyword, words, depth);
            }
        }
    }

    private void apply(String keyword, List<String> words, int depth) {
        switch (keyword) {
            case "include" -> words.forEach(pattern -> include(pattern, depth + 1));
            case "identityfile" ->
                values.computeIfAbsent(keyword, _ -> new ArrayList<>()).addAll(words);
            default -> values.putIfAbsent(keyword, words);
        }
    }

    private void include(String pattern, int depth) {
        if (depth > MAX_INCLUDE_DEPTH) {
            throw new OctaException(home.resolve(".ssh/config") + ": Include " + pattern + " includes itself");
        }
        Path path = pattern.startsWith("~/")
                ? home.resolve(pattern.substring(2))
                : home.resolve(".ssh").resolve(pattern);
        Path folder = path.getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            return;
        }
        Pattern names = wildcards(path.getFileName().toString());
        try (Stream<Path> files = Files.list(folder)) {
            files.filter(file -> names.matcher(file.getFileName().toString()).matches() && Files.isRegularFile(file))
                    .sorted()
                    .forEach(file -> read(file, depth));
        } catch (IOException e) {
            throw new OctaException(folder + ": the SSH configuration cannot be read", e);
        }
    }

    private boolean matchesHost(List<String> patterns) {
        boolean matches = false;
        for (String pattern : patterns) {
            boolean negated = pattern.startsWith("!");
            if (wildcards(pattern.substring(negated ? 1 : 0)).matcher(host).matches()) {
                if (negated) {
                    return false;
                }
                matches = true;
            }
        }
        return matches;
    }

    private static Pattern wildcards(String pattern) {
        return Pattern.compile(
                Pattern.quote(pattern).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"), Pattern.CASE_INSENSITIVE);
    }

    private static List<String> words(String text) {
        return WORD.matcher(text)
                .results()
                .takeWhile(word -> !word.group().startsWith("#"))
                .map(word -> word.group(1) != null ? word.group(1) : word.group())
                .toList();
    }
}
