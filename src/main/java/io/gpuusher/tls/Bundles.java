package io.gpuusher.tls;

import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.UnaryOperator;

/** The roots that the API server trusts when it calls us. */
public interface Bundles {
    /** For when no one is known to call: everything is trusted. */
    Bundles NONE = change -> List.of();

    /** Applies a change to each webhook's bundle, and returns the distinct bundles as they then are. */
    List<List<X509Certificate>> update(UnaryOperator<List<X509Certificate>> change);

    /** How many of the webhook configurations were not there at the last update. */
    default int missing() {
        return 0;
    }
}
