package octa.cli;

import static octa.Trees.folder;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import octa.Octa;
import octa.testing.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of the manual's "Repair a copy" on a tree with every kind of link. */
class RepairRecipeIT {
    @Test
    void oneRoundRepairsTheCopy(@TempDir Path root) throws IOException {
        Tools.required("rsync", "install rsync");
        folder(root.resolve("old"), "rotten=1", "dir/file=1", "was-link/file=1", "[id].js=1", "line\nbreak=1");
        folder(root.resolve("new"), "rotten=2", "to-dir/file=1", "to-file=1", "elsewhere/file=2");
        Octa octa = Octa.in(root);
        octa.shell("""
                touch -r old/rotten new/rotten
                ln -s dir old/to-dir; ln -s rotten old/to-file; ln -s /nowhere old/dangling; ln -s "$PWD/old/dir" old/absolute
                ln -s elsewhere new/was-link; ln -s /other new/dangling
                """);
        String page = Files.readString(Path.of("docs/guides/verify-a-copy.md"));
        List<Integer> exits = page.substring(page.indexOf("## Repair a copy"), page.indexOf("## In CI"))
                .lines()
                .filter(line -> line.startsWith("    "))
                .map(line -> octa.shell(line).exit())
                .toList();
        assertThat(exits).containsExactly(1, 0, 0);
        assertThat(octa.run("--compare-folders", "old", "new", "--one-way", "--links", "compare")
                        .exit())
                .isZero();
    }
}
