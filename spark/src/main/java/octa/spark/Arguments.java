package octa.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** The arguments of a comparison, divided into what is compared and how the answer is shown. */
record Arguments(List<String> compared, List<String> shown) {
    private static final Set<String> SHOWING = Set.of("-f", "--format", "--report");

    /** The file holds each argument with a NUL after it. They are kept off Spark's command line, which it logs. */
    static Arguments read(Path file) throws IOException {
        var arguments = new Arguments(new ArrayList<>(), new ArrayList<>());
        String text = Files.readString(file);
        Iterator<String> words =
                List.of(text.substring(0, text.length() - 1).split("\0", -1)).iterator();
        while (words.hasNext()) {
            String word = words.next();
            boolean shows = SHOWING.contains(name(word)) || word.startsWith("-f");
            (shows ? arguments.shown : arguments.compared).add(word);
            if (SHOWING.contains(word) && words.hasNext()) {
                arguments.shown.add(words.next());
            }
        }
        return arguments;
    }

    List<String> toPlan(int shards) {
        List<String> words = new ArrayList<>(compared);
        words.add("--plan=" + shards);
        // Rows that are the same are counted, but travel only if they are asked for.
        if (compared.stream().noneMatch(word -> name(word).equals("--status"))) {
            words.add("--status=different,missing,error");
        }
        return words;
    }

    List<String> toMerge(Path plan, List<Path> parts) {
        List<String> words = new ArrayList<>(List.of("--merge-shards", plan.toString()));
        parts.forEach(part -> words.add(part.toString()));
        words.addAll(shown);
        return words;
    }

    private static String name(String option) {
        return option.split("=", 2)[0];
    }
}
