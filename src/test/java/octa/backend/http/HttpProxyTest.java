package octa.backend.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Map;
import java.util.Optional;
import octa.config.Environment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpProxyTest {
    private static Optional<HttpProxy> proxy(String server, Map<String, String> variables) {
        return HttpProxy.of(URI.create(server), new Environment(variables));
    }

    @Test
    void eachSchemeHasItsOwnVariableInEitherCase() {
        var variables = Map.of("HTTPS_PROXY", "http://secure.test:3128", "http_proxy", "plain.test");
        assertThat(proxy("https://s3.test", variables)).contains(new HttpProxy("secure.test", 3128, null, ""));
        assertThat(proxy("http://s3.test", variables)).contains(new HttpProxy("plain.test", 80, null, ""));
        assertThat(proxy("http://s3.test", Map.of("HTTPS_PROXY", "secure.test")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://a.corp.test       | corp.test             | true
            https://a.corp.test       | x.test, .CORP.test    | true
            https://a.corp.test       | *.corp.test           | true
            https://a.corp.test       | *                     | true
            https://megacorp.test     | corp.test,            | false
            https://a.corp.test:9000  | corp.test:9000        | true
            https://a.corp.test       | corp.test:9000        | false
            https://10.1.2.3          | 10.0.0.0/8            | true
            https://11.1.2.3          | 10.0.0.0/8            | false
            https://a.corp.test       | 10.0.0.0/8            | false
            https://[::1]:9000        | ::1                   | true
            """)
    void noProxyExemptsHostsDomainsPortsAndNetworks(String server, String rules, boolean direct) {
        assertThat(proxy(server, Map.of("HTTPS_PROXY", "proxy.test", "NO_PROXY", rules))
                        .isEmpty())
                .isEqualTo(direct);
    }

    @Test
    void aLoginIsDecodedAndNeverShown() {
        HttpProxy proxy = proxy("https://s3.test", Map.of("HTTPS_PROXY", "http://ann:p%40ss+1@proxy.test:8080"))
                .orElseThrow();
        assertThat(proxy).isEqualTo(new HttpProxy("proxy.test", 8080, "ann", "p@ss+1"));
        assertThat(proxy).hasToString("proxy.test:8080");
    }

    @Test
    void aBadValueIsRefusedWithoutRepeatingIt() {
        assertThatThrownBy(() -> proxy("https://s3.test", Map.of("HTTPS_PROXY", "http://ann:top secret@proxy.test")))
                .hasMessage("HTTPS_PROXY is not of the form http://[user:password@]host[:port]")
                .hasNoCause();
    }
}
