package octa.run;

import octa.error.Printable;

/** Something that the user should know and that does not end the call. The code is stable; the wording is not. */
public record Warning(String code, String message) {
    public Warning {
        message = Printable.of(message);
    }
}
