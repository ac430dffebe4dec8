package octa.cli;

import java.util.List;
import octa.error.OctaException;
import octa.report.OutputFormat;
import octa.storage.model.AccessPolicy;
import picocli.CommandLine;

/**
 * What an action has to work with.
 *
 * @param flag the one that chose the action
 * @param operands the arguments that are no option, in order
 */
record Call(
        String flag,
        List<String> operands,
        SharedOptions shared,
        CommandLine commandLine,
        Console console,
        Beans beans) {
    static final AccessPolicy REACH = new AccessPolicy.CommandLine();

    /** {@code label} names the operand in the message. */
    String oneOperand(String label) {
        if (operands.size() != 1) {
            throw new OctaException(flag + " takes one " + label + ", and got " + operands.size());
        }
        return operands.getFirst();
    }

    void noOperands() {
        if (!operands.isEmpty()) {
            throw new OctaException(flag + " takes no further argument, and got " + operands.getFirst());
        }
    }

    OutputFormat format() {
        return shared.format != null
                ? shared.format
                : console.out().isTerminal() ? OutputFormat.TABLE : OutputFormat.TSV;
    }
}
