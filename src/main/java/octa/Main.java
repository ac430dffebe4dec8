package octa;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import octa.cli.Cli;
import octa.cli.Console;
import octa.cli.Exit;
import octa.config.Environment;

/** Starts octa. */
@QuarkusMain
public final class Main {
    /** Set by {@code scripts/train}, whose arguments are many calls with this word between them. */
    private static final String TRAINING_SEPARATOR = "octa.training-separator";

    public static void main(String[] args) {
        silenceLibraries();
        var console = new Console(Environment.system());
        Thread main = Thread.currentThread();
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            // A thread that died for lack of memory may be one that the run waits for.
            if (failure instanceof OutOfMemoryError || thread.equals(main)) {
                try {
                    console.fail(failure);
                } finally {
                    Runtime.getRuntime().halt(Exit.TROUBLE.code());
                }
            }
        });
        List<String> call = List.of(args);
        var cli = new Cli(console, Container.start(Cli.asksForServer(call)));
        String separator = System.getProperty(TRAINING_SEPARATOR);
        while (separator != null && call.contains(separator)) {
            cli.run(call.subList(0, call.indexOf(separator)));
            call = call.subList(call.indexOf(separator) + 1, call.size());
        }
        System.exit(cli.run(call).code());
    }

    /** Only the console writes to the real streams: no library's log line or warning reaches the user, or costs time. */
    private static void silenceLibraries() {
        var nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        System.setOut(nowhere);
        System.setErr(nowhere);
        System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
        System.setProperty("logging.initial-configurator.min-level", Integer.toString(Integer.MAX_VALUE));
    }
}
