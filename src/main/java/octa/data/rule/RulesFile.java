package octa.data.rule;

import java.io.IOException;
import java.util.Map;
import octa.error.OctaException;
import octa.storage.io.RangeFile;
import octa.storage.model.StorageException;

/** What a rules file states: for every table, and for some by their paths. */
public record RulesFile(Statements defaults, Map<String, Statements> tables) {
    public static final RulesFile NONE = new RulesFile(Statements.NONE, Map.of());

    private static final int MAX_BYTES = 1 << 20;

    /** {@code name} is the file's in messages. */
    public static RulesFile read(RangeFile file, String name) {
        try {
            if (file.size() > MAX_BYTES) {
                throw new OctaException(name + ": a rules file may have at most 1 MiB");
            }
            return new RulesYaml(name).read(file.read(0, (int) file.size()));
        } catch (IOException e) {
            throw new OctaException(name + ": " + StorageException.of(e).reason(), e);
        }
    }
}
