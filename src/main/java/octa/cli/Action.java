package octa.cli;

import java.util.List;

/** One thing that octa can be asked to do, with the options that belong to it alone. */
interface Action {
    /**
     * The action's part of the help and the man page.
     *
     * @param usages what follows "octa"; each starts with a flag that chooses the action
     * @param sharedOptions long names of the {@link SharedOptions} that it takes, beside --quiet and --verbose
     */
    record Topic(String title, List<String> usages, String example, List<String> sharedOptions) {
        boolean isChosenBy(String flag) {
            for (String usage : usages) {
                if (usage.equals(flag) || usage.startsWith(flag + " ")) {
                    return true;
                }
            }
            return false;
        }
    }

    Topic topic();

    Exit run(Call call);
}
