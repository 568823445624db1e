package io.gpuusher.kube.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpuusher.input.InputException;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only the choice is tested here, so no address is called. */
class ProxiesTest {
    private static boolean isProxied(String server, String own, String exceptions) {
        return Proxies.choose(
                        URI.create(server), own, Map.of("https_proxy", "proxy.example:3128", "NO_PROXY", exceptions))
                .isPresent();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        https://api.corp.example      | *                          | false
        https://api.corp.example      | other, *.corp.example      | false
        https://corp.example          | *.corp.example             | true
        https://corp.example          | CORP.example               | false
        https://notcorp.example       | corp.example               | true
        https://api.corp.example:6443 | corp.example:443           | true
        https://api.corp.example:6443 | .corp.example:6443         | false
        https://192.0.2.9             | 192.0.2.0/24               | false
        https://192.0.2.9             | 192.0.2.*,192.0.2.0/99,/   | true
        https://[2001:db8::1]:6443    | 192.0.2.0/24,2001:db8::/32 | false
        https://127.0.0.1:6443        | none                       | false
        http://api.corp.example       | none                       | false
        """)
    void followsNoProxyAsGoDoes(String server, String exceptions, boolean proxied) {
        assertThat(isProxied(server, "", exceptions)).isEqualTo(proxied);
    }

    @Test
    void aKubeconfigsOwnProxyAlwaysHoldsAndIsNeverQuoted() {
        assertThat(isProxied("https://127.0.0.1", "socks5://proxy.example", "*"))
                .isTrue();
        assertThatThrownBy(() -> isProxied("https://127.0.0.1", "http://me:secret word@proxy.example", ""))
                .isInstanceOf(InputException.class)
                .hasMessageNotContaining("secret");
    }
}
