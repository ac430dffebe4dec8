package octa.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import octa.Octa;
import octa.backend.sftp.OpenSsh;
import octa.backend.webdav.Apache;
import octa.testing.Access;
import octa.testing.TestServer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectionsIT {
    @TempDir
    Path home;

    private Octa octa;

    @BeforeEach
    void useAnEmptyHome() {
        octa = Octa.in(home);
    }

    @Test
    void aConnectionIsSavedListedAndRemovedWithoutItsSecret() {
        Octa.Result added = octa.with("OLD", "id:hunter2")
                .run("--secret-env", "OLD", "--add-connection=kind=s3,name=old,bucket=exports,prefix=a\\,b");
        assertThat(added.exit()).as(added.stderr()).isZero();
        assertThat(added.stdout()).isEmpty();
        assertThat(home.resolve(".config/octa/connections.json"))
                .content()
                .contains("OLD")
                .doesNotContain("hunter2");
        assertThat(octa.run("--list-connections").stdout())
                .isEqualTo("name\tkind\tsecret_env\tsettings\nold\ts3\tOLD\tprefix=a\\\\,b,bucket=exports\n");
        assertThat(octa.run("--list-connections", "-f", "table").stdout())
                .contains("old   s3    OLD         prefix=a\\,b,bucket=exports");
        assertThat(octa.run("--list-connections", "-f", "json")
                        .json()
                        .at("/connections/0/prefix")
                        .asText())
                .isEqualTo("a,b");
        assertThat(octa.run("--remove-connection", "old").exit()).isZero();
        assertThat(octa.run("--remove-connection", "old").failure()).contains("no connection is named old");
    }

    @Test
    void aBadCallIsOneLineAndSavesNothing() {
        assertThat(octa.run("--add-connection", "kind=s3,name=a,bucket=b,secret=hunter2")
                        .failure())
                .contains("unknown key secret")
                .doesNotContain("hunter2");
        assertThat(octa.run("--list-connections", "--secret-env", "S").failure())
                .contains("does not belong");
        assertThat(home.resolve(".config/octa/connections.json")).doesNotExist();
    }

    @Test
    void processesThatSaveAtOnceLoseNothing() {
        Octa.Result listed = octa.shell("""
                for name in a b c d; do octa -q --add-connection kind=gcs,bucket=b,name=$name & done
                wait
                octa --list-connections | cut -f1
                """);
        assertThat(listed.stdout().lines()).containsExactly("name", "a", "b", "c", "d");
    }

    @Test
    void savedConnectionsReachSftpAndWebDavAndShowNoSecret() throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-v", "--compare-folders"));
        List<String> secrets = new ArrayList<>();
        for (TestServer server : List.of(OpenSsh.shared(), Apache.shared())) {
            server.put("saved/file", new byte[] {1, 2, 3});
            Access access = server.access();
            octa.run(Access.addArguments(access.connections().getFirst()).toArray(String[]::new));
            arguments.add(access.location("saved"));
            secrets.addAll(access.secrets());
        }
        String[] compare = arguments.toArray(String[]::new);
        Octa.Result same = octa.with(Apache.shared().access().variables()).run(compare);
        assertThat(same.exit()).as(same.stderr()).isZero();
        assertThat(same.stdout() + same.stderr()).doesNotContain(secrets);

        Access wrong = Apache.shared().wrongLogin().orElseThrow();
        Octa.Result refused = octa.with(wrong.variables()).run(compare);
        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.stderr()).contains("login refused").doesNotContain(wrong.secrets());
        assertThat(octa.run(compare).stderr()).contains("DAV_PASSWORD, which holds its secret, is not set");
    }
}
