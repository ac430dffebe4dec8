package octa.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Stream;
import octa.error.OctaException;
import octa.storage.TestStorage;
import octa.storage.connection.Connection;
import octa.storage.connection.ValueRule;

/** Any text is a connection or is refused in words, and a connection does not repeat a URL's password. */
public final class ConnectionFuzzer {
    private ConnectionFuzzer() {}

    public static List<byte[]> seeds() {
        return Stream.of(
                        "kind=s3,name=old,bucket=b,prefix=a\\,b,endpoint=http://[::1]:9000/x,allow_http=true",
                        "kind=azure,name=a,bucket=c,account=acme,anonymous=true",
                        "kind=gcs,name=g,bucket=b,endpoint=https://gcs.example",
                        "kind=sftp,name=s,host=h.example,port=22,user=ann,auth=key,key=~/id,known_hosts=hosts",
                        "kind=webdav,name=w,url=https://dav.example/a%20b/,user=ann,ca_file=ca.pem")
                .map(spec -> spec.getBytes(UTF_8))
                .toList();
    }

    public static void fuzzerTestOneInput(byte[] input) {
        Connection connection;
        try {
            connection = TestStorage.connection(new String(input, UTF_8), null, TestStorage.EMPTY);
        } catch (OctaException refused) {
            return;
        }
        for (Connection.Key key : connection.values().keySet()) {
            if (key.rule().equals(ValueRule.URL)
                    && connection.get(key).orElse("").matches("[^/]*//[^/?#]*@.*")) {
                throw new AssertionError("a login in " + key + " would be saved");
            }
        }
    }
}
