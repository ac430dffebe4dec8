package octa.storage.connection;

/** What the value of a connection's key may be. A message never repeats the value, which could be a misplaced secret. */
@FunctionalInterface
public interface ValueRule {
    ValueRule TEXT = (_, _) -> {};

    /** A local file, whose name is saved as an absolute path. */
    ValueRule FILE = (_, _) -> {};

    ValueRule FLAG = matching("true|false", "must be true or false");
    ValueRule WORD = matching("[\\w.-]+", "may hold only letters, digits, _, . and -");
    ValueRule PORT = (key, value) -> require(
            value.matches("[1-9][0-9]{0,4}") && Integer.parseInt(value) <= 65_535,
            key + " must be a number from 1 to 65535");
    ValueRule PREFIX = (key, value) -> require(!ConnectionScope.climbs(value), key + " may not hold ..");

    /** An {@code https://} URL, or an {@code http://} one if the connection has {@code allow_http=true}. */
    ValueRule URL = (key, value) -> WebAddress.parse(value, key);

    /** Throws {@link IllegalArgumentException} if the value breaks the rule. */
    void check(String key, String value);

    static ValueRule matching(String regex, String otherwise) {
        return (key, value) -> require(value.matches(regex), key + " " + otherwise);
    }

    static void require(boolean holds, String fault) {
        if (!holds) {
            throw new IllegalArgumentException(fault);
        }
    }
}
