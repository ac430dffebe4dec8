package octa.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.inject.Alternative;
import jakarta.inject.Singleton;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import octa.Octa;

/** Keeps what an action prints. */
@Alternative
@Singleton
public final class HeldStreams extends StandardStreams {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @Override
    public OutputStream out() {
        return out;
    }

    @Override
    OutputStream err() {
        return err;
    }

    /** What was printed since the last call. */
    public Octa.Result take(int exit) {
        var result = new Octa.Result(exit, out.toString(UTF_8), err.toString(UTF_8));
        out.reset();
        err.reset();
        return result;
    }
}
