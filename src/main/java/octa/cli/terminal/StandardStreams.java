package octa.cli.terminal;

import jakarta.inject.Singleton;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;

/** The streams of the process. {@code System.out} would hide a failed write, and libraries print to it. */
@Singleton
public class StandardStreams {
    public InputStream in() {
        return System.in;
    }

    public OutputStream out() {
        return new FileOutputStream(FileDescriptor.out);
    }

    OutputStream err() {
        return new FileOutputStream(FileDescriptor.err);
    }
}
