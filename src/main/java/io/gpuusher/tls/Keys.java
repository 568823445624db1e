package io.gpuusher.tls;

import java.math.BigInteger;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.ECParameterSpec;
import java.security.spec.ECPoint;
import java.security.spec.ECPrivateKeySpec;
import java.security.spec.ECPublicKeySpec;
import org.bouncycastle.asn1.nist.NISTObjectIdentifiers;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.generators.ECKeyPairGenerator;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECKeyGenerationParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.bc.BcECContentSignerBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/**
 * Making keys and signing with them. P-256, the curve of our own keys, is left to Bouncy Castle: before its first signature the JDK
 * computes a table, which slows start-up by a sixth.
 */
final class Keys {
    private static final String CURVE = "secp256r1";
    private static final ECDomainParameters P256 = new ECDomainParameters(CustomNamedCurves.getByName(CURVE));

    private Keys() {}

    static KeyPair generate() throws GeneralSecurityException {
        ECKeyPairGenerator generator = new ECKeyPairGenerator();
        generator.init(new ECKeyGenerationParameters(P256, new SecureRandom()));
        BigInteger secret =
                ((ECPrivateKeyParameters) generator.generateKeyPair().getPrivate()).getD();
        AlgorithmParameters named = AlgorithmParameters.getInstance("EC");
        named.init(new ECGenParameterSpec(CURVE));
        ECParameterSpec curve = named.getParameterSpec(ECParameterSpec.class);
        KeyFactory keys = KeyFactory.getInstance("EC");
        return new KeyPair(
                keys.generatePublic(new ECPublicKeySpec(publicPoint(secret), curve)),
                keys.generatePrivate(new ECPrivateKeySpec(secret, curve)));
    }

    static ContentSigner signer(PrivateKey key) throws OperatorCreationException {
        if (key instanceof ECPrivateKey ours && isP256(ours)) {
            return new BcECContentSignerBuilder(
                            new AlgorithmIdentifier(X9ObjectIdentifiers.ecdsa_with_SHA256),
                            new AlgorithmIdentifier(NISTObjectIdentifiers.id_sha256))
                    .build(new ECPrivateKeyParameters(ours.getS(), P256));
        }
        return new JcaContentSignerBuilder(algorithm(key)).build(key);
    }

    static boolean arePair(PrivateKey key, PublicKey counterpart) {
        try {
            if (key instanceof ECPrivateKey ours && isP256(ours)) {
                return counterpart instanceof ECPublicKey other && other.getW().equals(publicPoint(ours.getS()));
            }
            Signature signature = Signature.getInstance(algorithm(key));
            signature.initSign(key);
            byte[] signed = signature.sign();
            signature.initVerify(counterpart);
            return signature.verify(signed);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return false;
        }
    }

    private static ECPoint publicPoint(BigInteger secret) {
        var point = new FixedPointCombMultiplier()
                .multiply(P256.getG(), P256.validatePrivateScalar(secret))
                .normalize();
        return new ECPoint(
                point.getAffineXCoord().toBigInteger(), point.getAffineYCoord().toBigInteger());
    }

    private static boolean isP256(ECPrivateKey key) {
        return key.getParams().getOrder().equals(P256.getN());
    }

    private static String algorithm(PrivateKey key) {
        return key.getAlgorithm().equals("RSA") ? "SHA256withRSA" : "SHA256withECDSA";
    }
}
