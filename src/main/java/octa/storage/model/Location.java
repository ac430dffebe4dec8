package octa.storage.model;

import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.config.Environment;
import octa.error.OctaException;
import org.jspecify.annotations.Nullable;

/**
 * Where a folder or file is. It is parsed by hand, because {@code URI} would decode or refuse what is legal in a key.
 *
 * @param user what stands before an {@code @}: a login for SFTP and WebDAV, a connection's name for a bucket
 * @param host the bucket or host; empty for a local path
 * @param port {@link #NO_PORT} if none was given
 * @param path a local path is absolute; a remote one is the literal text after the host's slash, without a last slash
 */
public record Location(String scheme, @Nullable String user, String host, int port, String path) {
    public static final String LOCAL = "file";
    public static final int NO_PORT = -1;

    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]+)://");
    private static final Pattern HOST_AND_PORT =
            Pattern.compile("(\\[[0-9A-Fa-f:.]+]|[^:\\[\\]\\s]+)(?::([0-9]{1,5}))?");
    private static final Pattern PASSWORD = Pattern.compile("[^/@:\\[]*:(?![0-9]+/).*@.*", Pattern.DOTALL);

    public static Location parse(String text, Environment environment) {
        if (text.isEmpty()) {
            throw new OctaException("a location is empty; write . for the current folder");
        }
        // Taken for a local path, it would be printed with any password in it.
        if (text.regionMatches(true, 0, "jdbc:", 0, "jdbc:".length()) && text.contains("://")) {
            throw new OctaException(
                    "a JDBC URL is no location; write postgresql://USER@HOST/DATABASE/TABLE, or the same with mysql://");
        }
        Matcher scheme = SCHEME.matcher(text);
        if (!scheme.lookingAt()) {
            return local(text, environment);
        }
        String name = scheme.group(1).toLowerCase(Locale.ROOT);
        String rest = text.substring(scheme.end());
        if (PASSWORD.matcher(rest).matches()) {
            throw new OctaException("a " + name + ":// location holds a password, which octa does not take; "
                    + "save a connection with --add-connection and --secret-env");
        }
        return name.equals(LOCAL) ? local(pathOfFileUrl(rest), environment) : remote(name, rest);
    }

    public static Location of(Path path) {
        return new Location(LOCAL, null, "", NO_PORT, path.toAbsolutePath().toString());
    }

    private static Location local(String path, Environment environment) {
        try {
            return of(RealPaths.expandHome(path, environment));
        } catch (InvalidPathException e) {
            throw new OctaException(path + ": not a valid path: " + e.getReason(), e);
        }
    }

    private static String pathOfFileUrl(String rest) {
        String path = rest.startsWith("localhost/") ? rest.substring("localhost".length()) : rest;
        if (!path.startsWith("/")) {
            throw new OctaException(
                    "file://" + rest + ": a file:// location needs an absolute path, as in file:///data");
        }
        boolean driveFollows = File.separatorChar == '\\' && path.indexOf(':') == 2;
        return driveFollows ? path.substring(1) : path;
    }

    private static Location remote(String scheme, String rest) {
        int slash = rest.indexOf('/');
        String authority = slash < 0 ? rest : rest.substring(0, slash);
        String path = slash < 0 ? "" : rest.substring(slash + 1);
        int at = authority.lastIndexOf('@');
        if (at >= 0 && authority.lastIndexOf(':', at) >= 0) {
            throw new OctaException("a " + scheme + ":// location holds a password, which octa does not take");
        }
        Matcher server = HOST_AND_PORT.matcher(authority.substring(at + 1));
        if (at == 0 || !server.matches()) {
            throw new OctaException(
                    withoutParameters(scheme + "://" + rest) + ": expected a bucket or host after " + scheme + "://");
        }
        int port = server.group(2) == null ? NO_PORT : Integer.parseInt(server.group(2));
        if (port == 0 || port > 65_535) {
            throw new OctaException(withoutParameters(scheme + "://" + rest) + ": a port is a number from 1 to 65535");
        }
        return new Location(
                scheme,
                at < 0 ? null : authority.substring(0, at),
                server.group(1),
                port,
                path.endsWith("/") ? path.substring(0, path.length() - 1) : path);
    }

    /** For a message about a pasted URL, whose parameters may be a signature or a password. */
    public static String withoutParameters(String url) {
        return url.split("[?;&]", 2)[0];
    }

    /** The parts of a path on a server that has folders, with {@code .}, {@code ..} and doubled slashes resolved. */
    public static List<String> resolveDots(String path) {
        List<String> parts = new ArrayList<>();
        for (String part : path.split("/", -1)) {
            if (part.equals("..")) {
                if (!parts.isEmpty()) {
                    parts.removeLast();
                }
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        return parts;
    }

    public boolean isLocal() {
        return scheme.equals(LOCAL);
    }

    public Path localPath() {
        return Path.of(path);
    }

    @Override
    public String toString() {
        if (isLocal()) {
            return localPath().normalize().toString();
        }
        return scheme + "://" + (user == null ? "" : user + "@") + host + (port == NO_PORT ? "" : ":" + port)
                + (path.isEmpty() ? "" : "/" + path);
    }
}
