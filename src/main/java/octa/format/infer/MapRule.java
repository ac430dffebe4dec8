package octa.format.infer;

import java.util.Set;
import java.util.stream.Stream;

/** The reasons why the keys of nested JSON objects are data, as in a map, and not the names of fields. */
enum MapRule {
    /** Hundreds of keys, and a tenth of them or fewer in each object, as in counts by word. */
    MANY_RARE_KEYS {
        @Override
        boolean holds(Set<String> keys, double keysPerObject) {
            return keys.size() >= MANY_KEYS && keysPerObject <= keys.size() / 10.0;
        }
    },

    /** Ten or more keys that all have a digit, and a quarter of them or fewer in each object, as in scores by user id. */
    CHANGING_IDS {
        @Override
        boolean holds(Set<String> keys, double keysPerObject) {
            return keys.size() >= 10 && keysPerObject <= keys.size() / 4.0 && allHaveDigits(keys);
        }
    };

    static final int MANY_KEYS = 200;

    abstract boolean holds(Set<String> keys, double keysPerObject);

    static boolean anyHolds(Set<String> keys, long keysSeen, long objects, boolean atEnd) {
        return (atEnd && objects == 1 && areManyAndAlike(keys))
                || Stream.of(values()).anyMatch(rule -> rule.holds(keys, (double) keysSeen / objects));
    }

    /** A file's only object cannot show that keys change. Nobody names hundreds of fields with ids or single words. */
    private static boolean areManyAndAlike(Set<String> keys) {
        return keys.size() >= MANY_KEYS
                && (allHaveDigits(keys)
                        || keys.stream().allMatch(key -> key.chars().allMatch(Character::isLowerCase)));
    }

    private static boolean allHaveDigits(Set<String> keys) {
        return keys.stream().allMatch(key -> key.chars().anyMatch(Character::isDigit));
    }
}
