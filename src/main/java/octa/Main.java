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
import octa.config.QuarkusSources;

/** Starts octa. */
@QuarkusMain
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        // Only the console writes to the real streams: no library's log line or warning reaches the user.
        var nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        System.setOut(nowhere);
        System.setErr(nowhere);
        var console = new Console(Environment.system());
        Thread.setDefaultUncaughtExceptionHandler((_, failure) -> {
            // A thread that died of this may be one that the run waits for.
            if (failure instanceof OutOfMemoryError
                    || Thread.currentThread().getName().equals("main")) {
                try {
                    console.fail(failure);
                } finally {
                    Runtime.getRuntime().halt(Exit.TROUBLE.code());
                }
            }
        });
        QuarkusSources.hideWorkingDirectory();
        Exit exit = new Cli(console, Container.boot()).run(List.of(args));
        Container.exit(exit.code());
    }
}
