package octa.cli;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import octa.error.OctaException;
import octa.report.OutputFormat;
import octa.storage.model.AccessPolicy;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * One thing that octa can be asked to do. An action is a picocli {@code @Command} and so a CDI bean. Its {@code name} is
 * its flag, {@code customSynopsis} its operands, {@code header} its line in the help, and {@code footer} an example.
 */
abstract class Action {
    static final AccessPolicy ACCESS = new AccessPolicy.CommandLine();

    @Spec
    @Nullable
    CommandSpec spec;

    @Parameters(hidden = true)
    List<String> operands = new ArrayList<>();

    abstract Exit run();

    /** The values that its {@code --format} takes, if it has that option. */
    List<OutputFormat> formats() {
        return List.of();
    }

    /** A bad setting stops only the actions that use settings. */
    boolean usesSettings() {
        return true;
    }

    final CommandSpec spec() {
        return requireNonNull(spec);
    }

    /** {@code label} names the operand in the message. */
    final String oneOperand(String label) {
        if (operands.size() != 1) {
            throw new OctaException(spec().name() + " takes one " + label + ", and got " + operands.size());
        }
        return operands.getFirst();
    }

    final void noOperands() {
        if (!operands.isEmpty()) {
            throw new OctaException(spec().name() + " takes no further argument, and got " + operands.getFirst());
        }
    }
}
