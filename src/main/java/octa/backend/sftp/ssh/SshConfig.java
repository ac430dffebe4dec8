package octa.backend.sftp.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import octa.config.Environment;
import octa.error.OctaException;
import octa.storage.model.RealPaths;
import org.jspecify.annotations.Nullable;

/**
 * What {@code ~/.ssh/config} says about one host. SSHD's own parser refuses a whole file for one {@code Match} block
 * and ignores {@code Include}.
 */
final class SshConfig {
    private static final Pattern LINE = Pattern.compile("\\s*(\\w+)\\s*[=\\s]\\s*(.*)");
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|(\\S+)");
    private static final int MAX_INCLUDE_DEPTH = 16;

    private final Map<String, List<String>> values = new HashMap<>();
    private final String alias;
    private final Environment environment;
    private final Path file;
    private boolean wantsFinalPass;
    private boolean isFinalPass;

    /** {@code user} outranks the file's, as on the command line of {@code ssh}. */
    SshConfig(String alias, @Nullable String user, Environment environment) {
        this.alias = alias;
        this.environment = environment;
        this.file = environment.home().resolve(".ssh/config");
        if (user != null) {
            values.put("user", List.of(user));
        }
        read(file, 0);
        if (wantsFinalPass) {
            values.putIfAbsent("hostname", List.of(alias));
            isFinalPass = true;
            read(file, 0);
        }
    }

    /** The words of a keyword, which is given in lower case. */
    List<String> all(String keyword) {
        return values.getOrDefault(keyword, List.of());
    }

    Optional<String> get(String keyword) {
        return all(keyword).stream().findFirst();
    }

    String host() {
        return get("hostname").orElse(alias).replace("%h", alias);
    }

    String user() {
        return get("user").orElse(localUser());
    }

    static String localUser() {
        return System.getProperty("user.name");
    }

    private void read(Path part, int depth) {
        String text;
        try {
            text = new String(Files.readAllBytes(part), UTF_8);
        } catch (NoSuchFileException e) {
            return;
        } catch (IOException e) {
            throw new OctaException(part + ": the SSH configuration cannot be read", e);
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
                applies = Wildcards.anyMatches(words, isFinalPass ? host() : alias);
            } else if (keyword.equals("match")) {
                applies = matchesAll(words.stream()
                        .flatMap(word -> Stream.of(word.split("=", 2)))
                        .iterator());
            } else if (applies) {
                apply(keyword, words, depth);
            }
        }
    }

    /** A block that needs anything else, such as {@code exec}, does not apply. octa runs no command. */
    private boolean matchesAll(Iterator<String> criteria) {
        boolean all = true;
        while (criteria.hasNext()) {
            String criterion = criteria.next().toLowerCase(Locale.ROOT);
            boolean negated = criterion.startsWith("!");
            wantsFinalPass |= criterion.equals("final");
            boolean holds = switch (criterion.substring(negated ? 1 : 0)) {
                case "all" -> true;
                case "final", "canonical" -> isFinalPass;
                case "host" -> nextMatches(criteria, host());
                case "originalhost" -> nextMatches(criteria, alias);
                case "user" -> nextMatches(criteria, user());
                case "localuser" -> nextMatches(criteria, localUser());
                default -> negated;
            };
            all &= holds != negated;
        }
        return all;
    }

    private static boolean nextMatches(Iterator<String> words, String text) {
        return words.hasNext() && Wildcards.anyMatches(List.of(words.next().split(",")), text);
    }

    private void apply(String keyword, List<String> words, int depth) {
        switch (keyword) {
            case "include" -> words.forEach(pattern -> include(pattern, depth + 1));
            case "identityfile", "certificatefile" ->
                values.computeIfAbsent(keyword, _ -> new ArrayList<>()).addAll(words);
            // These two exclude each other, and the first one wins.
            case "proxyjump", "proxycommand" -> {
                if (!values.containsKey("proxyjump") && !values.containsKey("proxycommand")) {
                    values.put(keyword, words);
                }
            }
            default -> values.putIfAbsent(keyword, words);
        }
    }

    private void include(String pattern, int depth) {
        if (depth > MAX_INCLUDE_DEPTH) {
            throw new OctaException(file + ": Include " + pattern + " includes itself");
        }
        Path path = file.resolveSibling(RealPaths.expandHome(pattern, environment));
        Path folder = path.getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            return;
        }
        try (Stream<Path> files = Files.list(folder)) {
            files.filter(file -> Wildcards.matches(
                            path.getFileName().toString(), file.getFileName().toString()))
                    .filter(Files::isRegularFile)
                    .sorted()
                    .forEach(file -> read(file, depth));
        } catch (IOException e) {
            throw new OctaException(folder + ": the SSH configuration cannot be read", e);
        }
    }

    private static List<String> words(String text) {
        return WORD.matcher(text)
                .results()
                .takeWhile(word -> !word.group().startsWith("#"))
                .map(word -> word.group(1) != null ? word.group(1) : word.group())
                .toList();
    }
}
