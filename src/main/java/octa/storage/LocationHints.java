package octa.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.storage.connection.WebAddress;

/** Recognises how other tools write a location, and gives octa's spelling of it. */
final class LocationHints {
    /** {@code spelling} is a replacement for the pattern; {@code encoded} if the text is a percent-encoded URL. */
    private record Hint(String pattern, String spelling, boolean encoded) {}

    private static final String PATH = "(?<path>/[^?#]*)?(?:[?#].*)?";
    private static final String AZURE = "az://${name}${path} with AZURE_STORAGE_ACCOUNT=${account}";

    private static final List<Hint> HINTS = List.of(
            new Hint("s3[an]://(.+)", "s3://$1", false),
            new Hint("(?:s3|aws):/?(?!/)(.+)", "s3://$1", false),
            new Hint("(?:gcs:/{0,2}|gs:/?(?!/))(.+)", "gs://$1", false),
            new Hint("(?:azure(?:blob)?:/{0,2}|az:/?(?!/))(.+)", "az://$1", false),
            new Hint("(?:abfs|wasb)s?://(?<name>[^@/]+)@(?<account>[^./]+)[^/]*" + PATH, AZURE, false),
            new Hint("https://(?<account>[^./]+)\\.(?:blob|dfs)\\.core\\.[^/]+/(?<name>[^/?#]+)" + PATH, AZURE, true),
            new Hint(
                    "https?://s3(?:[.-][^/]+)?\\.amazonaws\\.com/(?<name>[^/?#]+)" + PATH, "s3://${name}${path}", true),
            new Hint(
                    "https?://(?<name>[^/]+)\\.s3(?:[.-][^/]+)?\\.amazonaws\\.com" + PATH, "s3://${name}${path}", true),
            new Hint(
                    "https?://storage\\.(?:googleapis|cloud\\.google)\\.com/(?<name>[^/?#]+)" + PATH,
                    "gs://${name}${path}",
                    true),
            new Hint("https?://(?<name>[^/]+)\\.storage\\.googleapis\\.com" + PATH, "gs://${name}${path}", true),
            new Hint("http(s?)://([^?#]+).*", "dav$1://$2 for WebDAV, or s3://BUCKET with a saved endpoint", false),
            new Hint("(?:ssh|scp|rsync)://(.+)", "sftp://$1", false),
            new Hint("([^/:@]+@[^/:@]+):/(.*)", "sftp://$1/$2", false),
            new Hint("([^/:@]+@[^/:@]+):(?:~/?)?(.*)", "sftp://$1/~/$2", false),
            new Hint("([\\w-]+(?:\\.[\\w-]+)+):/(?!/)(.*)", "sftp://$1/$2", false));

    private LocationHints() {}

    /** "write s3://bucket", if the text is in a form that is known. */
    static Optional<String> remedy(String text) {
        if (text.indexOf(':') < 0) {
            return Optional.empty();
        }
        for (Hint hint : HINTS) {
            Matcher form = Pattern.compile("^" + hint.pattern() + "$", Pattern.CASE_INSENSITIVE)
                    .matcher(text);
            if (form.matches()) {
                String spelling = form.replaceFirst(hint.spelling());
                return Optional.of(
                        "write " + (hint.encoded() ? new String(WebAddress.decode(spelling), UTF_8) : spelling));
            }
        }
        return Optional.empty();
    }
}
