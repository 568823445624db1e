package io.gpuusher.input;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.edec.EdECObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/** Certificates and keys as text. No error quotes the text, which may be a key. */
public final class Pem {

    private static final Map<ASN1ObjectIdentifier, String> ALGORITHMS =
            Map.of(X9ObjectIdentifiers.id_ecPublicKey, "EC", EdECObjectIdentifiers.id_Ed25519, "Ed25519");

    private Pem() {}

    public static List<X509Certificate> certificates(String text) {
        List<X509Certificate> certificates = new ArrayList<>();
        try (PemReader reader = new PemReader(new StringReader(text))) {
            for (PemObject block = reader.readPemObject(); block != null; block = reader.readPemObject()) {
                if (block.getType().equals("CERTIFICATE")) {
                    certificates.add(new JcaX509CertificateConverter()
                            .getCertificate(new X509CertificateHolder(block.getContent())));
                }
            }
        } catch (IOException | CertificateException | RuntimeException e) {
            throw new InputException("certificate " + (certificates.size() + 1) + " is damaged");
        }
        if (certificates.isEmpty()) {
            throw new InputException("holds no PEM certificate");
        }
        return certificates;
    }

    /** Reads PKCS #8, PKCS #1 and SEC 1. */
    public static PrivateKey key(String text) {
        try (PEMParser parser = new PEMParser(new StringReader(text))) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                if ((block instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : block)
                        instanceof PrivateKeyInfo key) {
                    String algorithm =
                            ALGORITHMS.getOrDefault(key.getPrivateKeyAlgorithm().getAlgorithm(), "RSA");
                    return KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(key.getEncoded()));
                }
            }
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            throw new InputException("the private key is damaged, or is not RSA, ECDSA or Ed25519");
        }
        throw new InputException("holds no unencrypted PEM private key");
    }

    public static String write(Collection<X509Certificate> certificates) {
        return certificates.stream().map(Pem::block).collect(Collectors.joining());
    }

    public static String write(PrivateKey key) {
        // Named here, or an EC key would be written as SEC 1, not as the PKCS #8 that the CA Secret holds.
        return block(new PemObject("PRIVATE KEY", key.getEncoded()));
    }

    private static String block(Object content) {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
            writer.writeObject(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
