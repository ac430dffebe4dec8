package octa;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.runtime.ApplicationLifecycleManager;
import io.quarkus.runtime.ImageMode;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.annotations.QuarkusMain;
import io.smallrye.common.net.HostName;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.logging.Level;
import java.util.logging.Logger;
import octa.cli.Cli;
import octa.cli.Exit;
import octa.cli.terminal.Console;
import octa.cli.terminal.StandardStreams;
import octa.config.Environment;
import octa.config.QuarkusSources;
import octa.storage.io.TempFiles;
import org.graalvm.nativeimage.VMRuntime;
import org.jspecify.annotations.Nullable;

/** Prepares the process, and starts Quarkus in command mode. */
@QuarkusMain
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        silenceLibraries();
        TempFiles.shareFolder();
        if (ImageMode.current().isNativeImage()) {
            prepareNativeImage();
        }
        Cli.preload();
        QuarkusSources.hideWorkingDirectory();
        // A thread that died for lack of memory may be one that the run waits for.
        Thread main = Thread.currentThread();
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            if (failure instanceof OutOfMemoryError || thread.equals(main)) {
                halt(failure);
            }
        });
        Quarkus.run(Cli.class, Main::exit, args);
    }

    /** When Quarkus cannot start it exits with 1, which would read as "the folders differ". */
    private static void exit(int code, @Nullable Throwable failure) {
        if (failure != null) {
            halt(failure);
        }
        ApplicationLifecycleManager.getDefaultExitCodeHandler().accept(code, null);
    }

    private static void halt(Throwable failure) {
        try {
            new Console(Environment.system(), new StandardStreams()).fail(failure);
        } finally {
            Runtime.getRuntime().halt(Exit.TROUBLE.code());
        }
    }

    /** Only the console writes to the real streams, so no library's log line or warning reaches the user. */
    private static void silenceLibraries() {
        var nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        System.setOut(nowhere);
        System.setErr(nowhere);
        System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
        System.setProperty("logging.initial-configurator.min-level", Integer.toString(Integer.MAX_VALUE));
    }

    private static void prepareNativeImage() {
        // An image that leaves its arguments alone also leaves this to us. It installs the handlers of Ctrl-C and kill.
        VMRuntime.initialize();
        // Loggers that were built into the image have not seen the properties that silence them.
        Logger.getLogger("").setLevel(Level.OFF);
        // Making any log record looks up the host's name, which fails if a virtual thread is the first to ask.
        String _ = HostName.getHostName();
        // There is no JDK, but Azure's client fails unless it can look for a file in one.
        System.setProperty("java.home", QuarkusSources.NOWHERE);
    }
}
