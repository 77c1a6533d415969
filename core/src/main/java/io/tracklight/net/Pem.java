package io.tracklight.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tracklight.model.Text;
import io.tracklight.node.Causes;
import io.tracklight.node.PlanContext;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** Reads certificates and keys from PEM files while a node is planned. */
final class Pem {
    private static final Pattern BLOCK = Pattern.compile("-----BEGIN ([A-Z0-9 ]++)-----([^-]*+)-----END ");

    private Pem() {}

    static List<X509Certificate> certificates(Text file, PlanContext context) {
        List<X509Certificate> certificates = new ArrayList<>();
        try {
            CertificateFactory factory = CertificateFactory.getInstance("X.509");
            for (byte[] block : blocks(file, "CERTIFICATE", context)) {
                certificates.add((X509Certificate) factory.generateCertificate(new ByteArrayInputStream(block)));
            }
        } catch (CertificateException | IOException | IllegalArgumentException e) {
            throw context.refuse(file.span(), "cannot read the certificate in `" + file + "`", Causes.of(e));
        }
        if (certificates.isEmpty()) {
            throw context.refuse(
                    file.span(),
                    "`" + file + "` holds no PEM certificate",
                    "one starts with `-----BEGIN CERTIFICATE-----`; `openssl x509 -inform der` converts a binary one");
        }
        return certificates;
    }

    static PrivateKey privateKey(Text file, X509Certificate certificate, PlanContext context) {
        try {
            List<byte[]> blocks = blocks(file, "PRIVATE KEY", context);
            if (blocks.isEmpty()) {
                throw context.refuse(
                        file.span(),
                        "`" + file + "` holds no unencrypted PKCS #8 key",
                        "convert it with `openssl pkcs8 -topk8 -nocrypt -in OLD -out NEW`");
            }
            PrivateKey key = KeyFactory.getInstance(certificate.getPublicKey().getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(blocks.get(0)));
            if (!fit(key, certificate)) {
                throw new InvalidKeySpecException("it belongs to another certificate");
            }
            return key;
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw context.refuse(file.span(), "the key in `" + file + "` does not fit `certFile`", Causes.of(e));
        }
    }

    private static boolean fit(PrivateKey key, X509Certificate certificate) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        return signature.verify(signed);
    }

    private static List<byte[]> blocks(Text file, String label, PlanContext context) throws IOException {
        return BLOCK.matcher(Files.readString(context.packedFile(file), ISO_8859_1))
                .results()
                .filter(block -> block.group(1).equals(label))
                .map(block -> Base64.getMimeDecoder().decode(block.group(2)))
                .toList();
    }
}
