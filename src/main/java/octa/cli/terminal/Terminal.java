package octa.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import octa.config.Environment;

/** Which of the standard streams are terminals, and how wide. Java can tell only whether stdin and stdout both are. */
final class Terminal {
    static final int STDOUT = 1;
    static final int STDERR = 2;

    private static final int DEFAULT_WIDTH = 100;
    private static final int FILE_TYPE = 0xF000;
    private static final int CHARACTER_DEVICE = 0x2000;
    private static final int REGULAR_FILE = 0x8000;

    private Terminal() {}

    static boolean isTerminal(int descriptor) {
        Path stream = Path.of("/dev/fd/" + descriptor);
        try {
            if (Files.isSymbolicLink(stream)) {
                String device = Files.readSymbolicLink(stream).toString();
                return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty") || device.equals("/dev/console");
            }
            return Files.getAttribute(stream, "unix:mode") instanceof Integer mode
                    && (mode & FILE_TYPE) == CHARACTER_DEVICE
                    && !Files.getAttribute(stream, "unix:rdev")
                            .equals(Files.getAttribute(Path.of("/dev/null"), "unix:rdev"));
        } catch (IOException | UnsupportedOperationException e) {
            return Optional.ofNullable(System.console())
                    .filter(java.io.Console::isTerminal)
                    .isPresent();
        }
    }

    /** False for a pipe, whose reader may print to the terminal. */
    static boolean isFileOrDevice(int descriptor) {
        try {
            int type = (int) Files.getAttribute(Path.of("/dev/fd/" + descriptor), "unix:mode") & FILE_TYPE;
            return type == REGULAR_FILE || type == CHARACTER_DEVICE;
        } catch (IOException | UnsupportedOperationException e) {
            return true;
        }
    }

    /** As after {@code 2>&1}. */
    static boolean outAndErrAreOneFile() {
        try {
            return Files.isSameFile(Path.of("/dev/fd/" + STDOUT), Path.of("/dev/fd/" + STDERR));
        } catch (IOException e) {
            return false;
        }
    }

    static int width(Environment environment, boolean isTerminal) {
        String columns = environment.get("COLUMNS").orElseGet(() -> isTerminal ? askStty() : "");
        try {
            int width = Integer.parseInt(columns);
            return width >= 20 ? width : DEFAULT_WIDTH;
        } catch (NumberFormatException e) {
            return DEFAULT_WIDTH;
        }
    }

    private static String askStty() {
        try {
            Process stty = new ProcessBuilder("stty", "size")
                    .redirectInput(new File("/dev/tty"))
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try (InputStream answer = stty.getInputStream()) {
                String rowsAndColumns = new String(answer.readAllBytes(), UTF_8).strip();
                return rowsAndColumns.substring(rowsAndColumns.indexOf(' ') + 1);
            }
        } catch (IOException e) {
            return "";
        }
    }
}
