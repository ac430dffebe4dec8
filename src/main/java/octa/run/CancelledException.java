package octa.run;

import octa.error.OctaException;

/** Unwinds a call that was cancelled, or whose thread was interrupted. */
public final class CancelledException extends OctaException {
    private static final long serialVersionUID = 1L;

    public CancelledException() {
        super("the call was cancelled");
    }
}
