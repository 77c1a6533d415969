package io.tracklight.net;

import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.Causes;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.PlanContext;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/** A node's certificates. Every connection made with its {@link #context} checks the server's certificate and name. */
public final class Tls {
    private static final Key<Text> CA_FILE = Key.optional(
            "caFile",
            ValueType.PATH,
            "A PEM file of the certificates to trust, in place of Java's. A node that listens then lets in only clients"
                    + " that they have signed.");
    private static final Key<Text> CERT_FILE = Key.optional(
            "certFile", ValueType.PATH, "A PEM file of this node's own certificate, and then any intermediate ones.");
    private static final Key<Text> KEY_FILE = Key.optional(
            "keyFile", ValueType.PATH, "A PEM file of that certificate's private key, in PKCS #8 and not encrypted.");
    private static final Key<Boolean> VERIFY = Key.withDefault(
            "verify", ValueType.BOOLEAN, "true", "`false` accepts any server, so anybody on the way can read along.");

    public static final Key<Settings> KEY = Key.optional(
            "tls",
            ValueType.object(CA_FILE, CERT_FILE, KEY_FILE, VERIFY),
            "Certificates for TLS; the files travel with the model. Where no URL says so, `{}` turns TLS on.");

    private final boolean given;
    private final boolean verifies;
    private final List<X509Certificate> authorities;
    private final List<X509Certificate> chain;
    private final @Nullable PrivateKey privateKey;

    private Tls(
            boolean given,
            boolean verifies,
            List<X509Certificate> authorities,
            List<X509Certificate> chain,
            @Nullable PrivateKey privateKey) {
        this.given = given;
        this.verifies = verifies;
        this.authorities = authorities;
        this.chain = chain;
        this.privateKey = privateKey;
    }

    /** Reads the files that a node's {@link #KEY} names. Without the key, Java's own authorities are trusted. */
    public static Tls of(Settings node, PlanContext context) {
        Settings tls = node.find(KEY).orElse(null);
        if (tls == null) {
            return new Tls(false, true, List.of(), List.of(), null);
        }
        if (tls.has(CERT_FILE) != tls.has(KEY_FILE)) {
            throw context.refuse(
                    node.span(KEY), "`certFile` and `keyFile` go together", "give both; they may name the same file");
        }
        if (!tls.get(VERIFY)) {
            context.diagnostics()
                    .warning(
                            tls.span(VERIFY), "the server's certificate is not checked", "name it in `caFile` instead");
        }
        List<X509Certificate> chain = certificates(tls, CERT_FILE, context);
        return new Tls(
                true,
                tls.get(VERIFY),
                certificates(tls, CA_FILE, context),
                chain,
                tls.find(KEY_FILE)
                        .map(file -> Pem.privateKey(file, chain.get(0), context))
                        .orElse(null));
    }

    /** As {@link #of}, for a node that listens and so must show a certificate if it speaks TLS at all. */
    public static Tls ofListener(Settings node, PlanContext context) {
        Tls tls = of(node, context);
        if (tls.given && tls.chain.isEmpty()) {
            throw context.refuse(
                    node.span(KEY), "a node that listens needs a certificate", "add `certFile` and `keyFile`");
        }
        return tls;
    }

    private static List<X509Certificate> certificates(Settings tls, Key<Text> key, PlanContext context) {
        return tls.find(key).map(file -> Pem.certificates(file, context)).orElse(List.of());
    }

    /** Whether the model has the key. */
    public boolean isGiven() {
        return given;
    }

    /** False where a library's own check of the host name must be turned off too. */
    public boolean verifies() {
        return verifies;
    }

    /** Whether a listener asks its clients for certificates. */
    public boolean checksClients() {
        return !authorities.isEmpty();
    }

    /** Makes a new one, which takes some milliseconds. */
    public SSLContext context() {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keyManagers().getKeyManagers(), new TrustManager[] {trustManager()}, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw unusable(e);
        }
    }

    public X509ExtendedTrustManager trustManager() {
        try {
            KeyStore trusted = emptyStore();
            for (X509Certificate authority : authorities) {
                trusted.setCertificateEntry("ca" + trusted.size(), authority);
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(authorities.isEmpty() ? null : trusted);
            return new ServerCheck((X509ExtendedTrustManager) factory.getTrustManagers()[0], verifies);
        } catch (GeneralSecurityException | IOException e) {
            throw unusable(e);
        }
    }

    public KeyManagerFactory keyManagers() {
        try {
            KeyStore own = emptyStore();
            if (privateKey != null) {
                own.setKeyEntry("own", privateKey, new char[0], chain.toArray(X509Certificate[]::new));
            }
            KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            factory.init(own, new char[0]);
            return factory;
        } catch (GeneralSecurityException | IOException e) {
            throw unusable(e);
        }
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        // It stays in memory, where PKCS #12 would only spend time on deriving keys.
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }

    private static NodeFailure unusable(Exception cause) {
        return new NodeFailure("cannot set up TLS: " + Causes.of(cause) + "; check the files in `tls`", cause);
    }
}
