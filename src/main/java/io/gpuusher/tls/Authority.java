package io.gpuusher.tls;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.util.IPAddress;

/** A certificate authority of our own. */
public record Authority(Identity own) {
    /** Allows for clocks that differ. */
    private static final Duration BACKDATING = Duration.ofMinutes(5);

    private static final SecureRandom RANDOM = new SecureRandom();

    public static Authority create(Instant now, Duration lifetime) {
        try {
            KeyPair keys = Keys.generate();
            X500Name name = new X500Name("CN=gpu-usher-ca-" + Long.toHexString(RANDOM.nextLong()));
            X509v3CertificateBuilder builder = builder(name, name, keys, now, now.plus(lifetime))
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign));
            return new Authority(new Identity(List.of(sign(builder, keys.getPrivate())), keys.getPrivate(), List.of()));
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A serving certificate for these DNS names or addresses, which never outlives the authority. */
    public Identity issue(List<String> names, Instant now, Duration lifetime) {
        try {
            KeyPair keys = Keys.generate();
            GeneralName[] hosts = names.stream()
                    .map(name -> new GeneralName(
                            IPAddress.isValid(name) ? GeneralName.iPAddress : GeneralName.dNSName, name))
                    .toArray(GeneralName[]::new);
            X509v3CertificateBuilder builder = builder(
                            X500Name.getInstance(
                                    own.leaf().getSubjectX500Principal().getEncoded()),
                            new X500Name("CN=gpu-usher"),
                            keys,
                            now,
                            Collections.min(List.of(now.plus(lifetime), own.expiry())))
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                    .addExtension(
                            Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
                    .addExtension(
                            Extension.authorityKeyIdentifier,
                            false,
                            new JcaX509ExtensionUtils()
                                    .createAuthorityKeyIdentifier(own.leaf().getPublicKey()))
                    .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(hosts));
            return new Identity(List.of(sign(builder, own.key())), keys.getPrivate(), own.chain());
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Whether two thirds of the life of a certificate that we made have passed. */
    static boolean isDue(Identity identity, Instant now) {
        Duration life =
                Duration.between(identity.leaf().getNotBefore().toInstant().plus(BACKDATING), identity.expiry());
        return !now.isBefore(identity.expiry().minus(life.dividedBy(3)));
    }

    private static X509v3CertificateBuilder builder(
            X500Name issuer, X500Name subject, KeyPair keys, Instant now, Instant expiry)
            throws GeneralSecurityException, IOException {
        return new JcaX509v3CertificateBuilder(
                        issuer,
                        new BigInteger(127, RANDOM),
                        Date.from(now.minus(BACKDATING)),
                        Date.from(expiry),
                        subject,
                        keys.getPublic())
                .addExtension(
                        Extension.subjectKeyIdentifier,
                        false,
                        new JcaX509ExtensionUtils().createSubjectKeyIdentifier(keys.getPublic()));
    }

    private static X509Certificate sign(X509v3CertificateBuilder builder, PrivateKey key)
            throws CertificateException, OperatorCreationException {
        return new JcaX509CertificateConverter().getCertificate(builder.build(Keys.signer(key)));
    }
}
