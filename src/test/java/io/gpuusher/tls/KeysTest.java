package io.gpuusher.tls;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.input.Pem;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.util.List;
import org.bouncycastle.operator.ContentSigner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest {
    private static KeyPair pair(String kind) throws GeneralSecurityException {
        if (kind.equals("ours")) {
            return Keys.generate();
        }
        KeyPairGenerator generator = KeyPairGenerator.getInstance(kind.equals("RSA") ? "RSA" : "EC");
        if (!kind.equals("RSA")) {
            generator.initialize(new ECGenParameterSpec(kind));
        }
        return generator.generateKeyPair();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ours", "secp256r1", "secp384r1", "RSA"})
    void theJdkAcceptsWhatAStoredKeySigns(String kind) throws Exception {
        KeyPair keys = pair(kind);
        ContentSigner signer = Keys.signer(Pem.key(Pem.write(keys.getPrivate())));
        signer.getOutputStream().write(7);
        Signature check = Signature.getInstance(
                signer.getAlgorithmIdentifier().getAlgorithm().getId());
        check.initVerify(keys.getPublic());
        check.update((byte) 7);
        assertThat(check.verify(signer.getSignature())).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ours", "secp256r1", "secp384r1", "RSA"})
    void aKeyFitsOnlyItsOwnCounterpart(String kind) throws GeneralSecurityException {
        KeyPair keys = pair(kind);
        assertThat(Keys.arePair(keys.getPrivate(), keys.getPublic())).isTrue();
        for (String other : List.of("ours", "secp384r1", "RSA")) {
            assertThat(Keys.arePair(keys.getPrivate(), pair(other).getPublic())).isFalse();
        }
    }
}
