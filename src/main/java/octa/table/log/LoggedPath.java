package octa.table.log;

import java.util.Arrays;
import java.util.regex.Pattern;

/** A file that a log names. It is relative to the table's root if it lies inside, and otherwise as the log has it. */
public record LoggedPath(String text, boolean inside) {
    private static final Pattern LOCAL = Pattern.compile("^file:(?://localhost)?/*(?=/)");
    private static final Pattern HADOOP_S3 = Pattern.compile("^s3[an]://");

    public static LoggedPath outside(String text) {
        return new LoggedPath(text, false);
    }

    /** A path that climbs with {@code ..} counts as outside, since a link can make it end anywhere. */
    public static LoggedPath relative(String path) {
        var parts = Arrays.stream(path.split("/", -1))
                .filter(part -> !part.isEmpty() && !part.equals("."))
                .toList();
        return parts.isEmpty() || parts.contains("..") ? outside(path) : new LoggedPath(String.join("/", parts), true);
    }

    /** An absolute path or URL, which is inside if it starts with {@code root}. */
    public static LoggedPath under(String root, String location) {
        String prefix = root.endsWith("/") ? canonical(root) : canonical(root) + "/";
        String path = canonical(location);
        LoggedPath rest = path.startsWith(prefix) ? relative(path.substring(prefix.length())) : outside(location);
        return rest.inside ? rest : outside(location);
    }

    /** Writers spell one place in several ways: {@code file:/a}, {@code file:///a} and {@code /a}, or s3 and s3a. */
    private static String canonical(String location) {
        return HADOOP_S3.matcher(LOCAL.matcher(location).replaceFirst("")).replaceFirst("s3://");
    }
}
