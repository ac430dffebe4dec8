package octa.storage.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import octa.config.Environment;
import octa.storage.TestStorage;
import octa.storage.model.AccessPolicy;
import octa.storage.model.Location;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionsTest {
    private static final AccessPolicy SANDBOX = new AccessPolicy.Sandbox(List.of());

    @TempDir
    Path config;

    private Environment environment;
    private Connections connections;
    private Path file;

    @BeforeEach
    void useAnEmptyConfigFolder() {
        environment = new Environment(Map.of("OCTA_CONFIG_DIR", config.toString()));
        connections = TestStorage.connections(environment);
        file = config.resolve("connections.json");
    }

    private boolean add(String spec) {
        return connections.add(TestStorage.connection(spec, null, environment));
    }

    private String choose(String location, AccessPolicy access) {
        return connections
                .choose(Location.parse(location, environment), access)
                .map(Connection::name)
                .orElse("ambient");
    }

    private void addOneOfEach() {
        add("kind=s3,name=whole,bucket=all");
        add("kind=s3,name=deep,bucket=all,prefix=/a/b/");
        add("kind=s3,name=part,bucket=some,prefix=data");
        add("kind=azure,name=blobs,bucket=all");
        add("kind=sftp,name=ann,host=Box.test,user=ann,prefix=/data");
        add("kind=sftp,name=home,host=box.test,port=2222,prefix=~/in");
        add("kind=webdav,name=cloud,url=https://dav.test/my%20files/,prefix=pub,user=ann");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            s3://all                          | whole   | whole
            s3://all/a/b/c                    | deep    | deep
            s3://all/a/bc                     | whole   | whole
            s3://whole@all/a/b                | whole   | whole
            az://all/a/b                      | blobs   | blobs
            gs://all                          | ambient |
            s3://some/data/                   | part    | part
            s3://some                         | ambient |
            s3://some/data-private            | ambient |
            s3://some//data                   | ambient |
            s3://part@some/other              | part    |
            s3://some/data/../other           | part    |
            s3://some/data/%2e%2E/other       | part    |
            s3://some/data/..%2Fother         | part    |
            s3://some/data/..\\other          | part    |
            s3://some/data/a..b               | part    | part
            sftp://box.test:22/data/x         | ann     | ann
            sftp://ann@BOX.test//data         | ann     | ann
            sftp://bob@box.test/data          | ambient |
            sftp://box.test:23/data           | ambient |
            sftp://box.test/data/../etc       | ambient |
            sftp://box.test/data2             | ambient |
            sftp://box.test:2222/~/in/x       | home    | home
            sftp://root@box.test:2222/~/in    | home    |
            davs://dav.test:443/my files/pub  | cloud   | cloud
            """)
    void aLocationUsesTheLongestPrefixAndASandboxOnlyWhatLiesInsideOne(
            String location, String onCommandLine, String inSandbox) {
        addOneOfEach();
        assertThat(choose(location, TestStorage.ANYWHERE)).isEqualTo(onCommandLine);
        if (inSandbox == null) {
            assertThatThrownBy(() -> choose(location, SANDBOX)).hasMessageContaining("outside the sandbox");
        } else {
            assertThat(choose(location, SANDBOX)).isEqualTo(inSandbox);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dav://dav.test/my files/pub",
                "davs://dav.test/my files",
                "davs://dav.test/my files/public",
                "davs://dav.test/my files/pub/../x",
                "davs://bob@dav.test/my files/pub"
            })
    void webDavGoesNowhereWithoutAConnection(String location) {
        addOneOfEach();
        assertThatThrownBy(() -> choose(location, TestStorage.ANYWHERE)).hasMessageContaining("--add-connection");
        assertThatThrownBy(() -> choose(location, SANDBOX)).hasMessageContaining("outside the sandbox");
    }

    @Test
    void plainMcpUsesNoSavedConnection() {
        addOneOfEach();
        assertThat(choose("s3://all", new AccessPolicy.Mcp())).isEqualTo("ambient");
        assertThat(choose("sftp://box.test/data", new AccessPolicy.Mcp())).isEqualTo("ambient");
        for (String location : List.of("s3://whole@all", "davs://dav.test/my files/pub")) {
            assertThatThrownBy(() -> choose(location, new AccessPolicy.Mcp())).hasMessageContaining("--mcp-sandbox");
        }
    }

    @Test
    void aTieListsTheCandidatesAndANameSettlesIt() {
        add("kind=s3,name=old,bucket=b");
        add("kind=s3,name=new,bucket=b");
        assertThatThrownBy(() -> choose("s3://b/x", TestStorage.ANYWHERE)).hasMessageContaining("new, old");
        assertThat(choose("s3://old@b/x", TestStorage.ANYWHERE)).isEqualTo("old");
        for (String location : List.of("s3://other@b", "s3://old@c", "gs://old@b")) {
            assertThatThrownBy(() -> choose(location, TestStorage.ANYWHERE))
                    .hasMessageContaining("no connection named");
        }
    }

    @Test
    void theSameNameReplacesAndOnlyTheOwnerCanReadTheFile() throws IOException {
        assertThat(add("kind=s3,name=a,bucket=one")).isFalse();
        assertThat(add("kind=gcs,name=a,bucket=two")).isTrue();
        assertThat(connections.list()).extracting(Connection::kind).containsExactly("gcs");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        connections.remove("a");
        assertThat(connections.list()).isEmpty();
        assertThatThrownBy(() -> connections.remove("a")).hasMessageContaining("no connection is named a");
    }

    @Test
    void writersAtOnceLoseNothing() {
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.range(0, 16).forEach(i -> threads.execute(() -> add("kind=s3,bucket=b,name=n" + i)));
        }
        assertThat(connections.list()).hasSize(16);
    }

    @Test
    void aVersion1FileStaysReadable() throws IOException {
        try (InputStream sample = getClass().getResourceAsStream("connections-v1.json")) {
            Files.copy(sample, file);
        }
        List<Connection> before = connections.list();
        assertThat(before).extracting(Connection::name).containsExactly("blobs", "box", "cloud", "old", "public");
        assertThat(choose("sftp://box.test:2222/x", SANDBOX)).isEqualTo("box");
        assertThat(before.getLast().flag(Connection.Key.ANONYMOUS)).isTrue();
        add("kind=s3,name=z,bucket=z");
        assertThat(connections.list()).containsAll(before);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                        | damaged
            []                                                        | damaged
            {"version": 1, "connections": [                           | not valid JSON
            {"version": 1, "connections": []} {}                      | damaged
            {"version": 1}                                            | no list of connections
            {"connections": []}                                       | no version
            {"version": 1, "connections": [], "more": 1}              | damaged
            {"version": 1, "connections": [7]}                        | connection 1: not an object
            {"version": 1, "connections": [{"kind":"s3","name":"a"}]} | connection 1: kind=s3 needs bucket
            {"connections": {"a": 1}, "version": 2}                   | newer octa
            """)
    void aDamagedOrNewerFileIsAnErrorAndIsLeftAlone(String json, String message) throws IOException {
        Files.writeString(file, json);
        assertThatThrownBy(() -> add("kind=s3,name=a,bucket=b"))
                .hasMessageContaining(file.toString())
                .hasMessageContaining(message);
        assertThatThrownBy(() -> choose("s3://b", TestStorage.ANYWHERE)).hasMessageContaining(message);
        assertThat(file).hasContent(json);
    }
}
