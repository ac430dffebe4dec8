package octa.drift.model;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import octa.format.FileSchema;

/**
 * The words that files are known to use outside their columns' types.
 *
 * @param symbols those of each enum, by its path
 * @param endNotes the {@link #shape} of each footer line that is no total, count or page line
 */
public record Vocabulary(Map<String, Set<String>> symbols, Set<String> endNotes) {
    public static final Vocabulary NONE = new Vocabulary(Map.of(), Set.of());

    private static final Pattern NUMBER = Pattern.compile("[0-9]+");

    /** These, and all that the files use. */
    public Vocabulary with(Stream<FileSchema> files) {
        Map<String, Set<String>> allSymbols = new LinkedHashMap<>();
        Set<String> allNotes = new LinkedHashSet<>(endNotes);
        BiConsumer<String, Set<String>> add = (path, some) ->
                allSymbols.computeIfAbsent(path, _ -> new LinkedHashSet<>()).addAll(some);
        symbols.forEach(add);
        files.forEach(file -> {
            switch (file) {
                case FileSchema.Stored stored -> stored.symbols().forEach(add);
                case FileSchema.Inferred text -> text.endNotes().forEach(note -> allNotes.add(shape(note)));
            }
        });
        return new Vocabulary(allSymbols, allNotes);
    }

    /** A line without its numbers, since a footer often holds the day or the time. */
    public static String shape(FileSchema.Evidence note) {
        return NUMBER.matcher(note.value()).replaceAll("#");
    }
}
