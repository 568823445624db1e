package io.gpuusher.kube.connect;

import io.gpuusher.input.InputException;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import io.vertx.core.net.ProxyOptions;
import io.vertx.core.net.ProxyType;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Which proxy a server is reached through, by the rules of Go's client. */
final class Proxies {
    private Proxies() {}

    /** A kubeconfig's own proxy, if it is not empty, is used whatever the environment says. */
    static Optional<ProxyOptions> choose(URI server, String own, Map<String, String> environment) {
        String url = !own.isEmpty() || isDirect(server, variable("NO_PROXY", environment))
                ? own
                : variable(server.getScheme().toUpperCase(Locale.ROOT) + "_PROXY", environment);
        return url.isEmpty() ? Optional.empty() : Optional.of(options(url.contains("://") ? url : "http://" + url));
    }

    private static String variable(String name, Map<String, String> environment) {
        String value = environment.getOrDefault(name, "");
        return value.isEmpty() ? environment.getOrDefault(name.toLowerCase(Locale.ROOT), "") : value;
    }

    private static boolean isDirect(URI server, String exceptions) {
        String host = Objects.toString(server.getHost(), "").toLowerCase(Locale.ROOT);
        int port = server.getPort() > 0 ? server.getPort() : server.getScheme().equals("https") ? 443 : 80;
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(host);
        return host.equals("localhost")
                || (address != null && address.isLoopbackAddress())
                || Stream.of(exceptions.toLowerCase(Locale.ROOT).split(","))
                        .map(String::strip)
                        .filter(entry -> !entry.isEmpty())
                        .anyMatch(entry -> entry.equals("*")
                                || (address != null ? covers(entry, address, port) : covers(entry, host, port)));
    }

    /** A domain covers itself and what is below it; with a leading dot or "*.", only what is below it. */
    private static boolean covers(String entry, String host, int port) {
        String domain = entry.replaceFirst(":" + port + "$", "").replaceFirst("^\\*\\.", ".");
        return domain.startsWith(".") ? host.endsWith(domain) : host.equals(domain) || host.endsWith("." + domain);
    }

    private static boolean covers(String entry, InetAddress address, int port) {
        String[] range = entry.replaceFirst(":" + port + "$", "").split("/", 2);
        InetAddress first = NetUtil.createInetAddressFromIpAddressString(range[0]);
        if (first == null || range.length == 1) {
            return address.equals(first);
        }
        return range[1].matches("\\d{1,3}")
                && Integer.parseInt(range[1]) <= 8 * first.getAddress().length
                && new IpSubnetFilterRule(first, Integer.parseInt(range[1]), IpFilterRuleType.ACCEPT)
                        .matches(new InetSocketAddress(address, port));
    }

    /** The URL is never quoted, since it may hold a password. */
    private static ProxyOptions options(String url) {
        URI proxy;
        try {
            proxy = new URI(url).parseServerAuthority();
        } catch (URISyntaxException e) {
            throw new InputException("the proxy's address is not a URL");
        }
        ProxyOptions options = switch (proxy.getScheme()) {
            case "http" -> new ProxyOptions().setType(ProxyType.HTTP).setPort(80);
            case "https" -> new ProxyOptions().setType(ProxyType.HTTPS).setPort(443);
            case "socks5", "socks5h" ->
                new ProxyOptions().setType(ProxyType.SOCKS5).setPort(1080);
            default -> throw new InputException("a proxy's address must start with http://, https:// or socks5://");
        };
        if (proxy.getUserInfo() != null) {
            String[] user = proxy.getUserInfo().split(":", 2);
            options.setUsername(user[0]).setPassword(user.length > 1 ? user[1] : "");
        }
        return options.setHost(proxy.getHost()).setPort(proxy.getPort() > 0 ? proxy.getPort() : options.getPort());
    }
}
