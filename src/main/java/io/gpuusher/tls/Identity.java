package io.gpuusher.tls;

import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;

/**
 * A certificate chain with its key.
 *
 * @param roots what a client must trust to accept it; empty if someone else sees to that
 */
public record Identity(List<X509Certificate> chain, PrivateKey key, List<X509Certificate> roots) {
    public X509Certificate leaf() {
        return chain.get(0);
    }

    public Instant expiry() {
        return leaf().getNotAfter().toInstant();
    }

    boolean isValidAt(Instant now) {
        return !now.isBefore(leaf().getNotBefore().toInstant()) && now.isBefore(expiry());
    }

    boolean isTrustedBy(List<X509Certificate> bundle) {
        return (!roots.isEmpty() && bundle.containsAll(roots)) || leadsTo(bundle);
    }

    boolean leadsTo(List<X509Certificate> bundle) {
        return bundle.stream()
                .anyMatch(root -> chain.stream().anyMatch(link -> link.equals(root) || isSignedBy(link, root)));
    }

    private static boolean isSignedBy(X509Certificate link, X509Certificate root) {
        if (!link.getIssuerX500Principal().equals(root.getSubjectX500Principal())) {
            return false;
        }
        try {
            link.verify(root.getPublicKey());
            return true;
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    boolean keyFits() {
        return Keys.arePair(key, leaf().getPublicKey());
    }

    /** Leaves the key out. */
    @Override
    public String toString() {
        return leaf().getSubjectX500Principal() + " until " + expiry();
    }
}
