package io.gpuusher.tls;

import io.gpuusher.input.InputException;
import io.gpuusher.input.Limits;
import io.gpuusher.input.Memo;
import io.gpuusher.input.Pem;
import io.gpuusher.input.TextFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** A certificate that someone else issues. Reading by content also sees the kubelet swap a symbolic link. */
public final class CertificateFiles implements Supplier<Identity> {
    private final Path certificate;
    private final Path key;
    private final Optional<Path> ca;
    private final Memo<Identity, Identity> checked = new Memo<>(this::check);

    /** @param ca the roots to keep in the webhooks' bundles; empty if someone else does that */
    public CertificateFiles(Path certificate, Path key, Optional<Path> ca) {
        this.certificate = certificate;
        this.key = key;
        this.ca = ca;
    }

    @Override
    public Identity get() {
        Identity identity = new Identity(
                read(certificate, Pem::certificates),
                read(key, Pem::key),
                ca.map(file -> read(file, Pem::certificates)).orElse(List.of()));
        return checked.get(identity);
    }

    private Identity check(Identity identity) {
        if (identity.key().getAlgorithm().equals("EdDSA")) {
            throw new InputException("is an Ed25519 key; serving needs RSA or ECDSA").in(key.toString());
        }
        if (!identity.keyFits()) {
            throw new InputException("is not the key of " + certificate).in(key.toString());
        }
        if (ca.isPresent() && !identity.leadsTo(identity.roots())) {
            throw new InputException("did not sign " + certificate).in(ca.get().toString());
        }
        return identity;
    }

    private static <T> T read(Path file, Function<String, T> parser) {
        try {
            return parser.apply(TextFile.read(file, Limits.CONFIG_BYTES));
        } catch (InputException e) {
            throw e.in(file.toString());
        }
    }
}
