package io.tracklight.testkit.net;

import io.tracklight.node.Internal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SSLContext;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;

/** A new certificate authority with a server and a client certificate, as PEM files in a folder. */
@Internal
public final class Certificates {
    private final Path folder;
    private final HeldCertificate authority;
    private final HeldCertificate server;
    private final HeldCertificate client;

    /** The server's certificate is for {@code localhost} and {@code 127.0.0.1}. */
    public Certificates(Path folder) throws IOException {
        this(folder, List.of("localhost", "127.0.0.1"));
    }

    public Certificates(Path folder, List<String> serverNames) throws IOException {
        this.folder = Files.createDirectories(folder);
        authority = new HeldCertificate.Builder().certificateAuthority(0).build();
        HeldCertificate.Builder named =
                new HeldCertificate.Builder().signedBy(authority).commonName("server");
        serverNames.forEach(named::addSubjectAlternativeName);
        server = named.build();
        client = new HeldCertificate.Builder()
                .signedBy(authority)
                .commonName("client")
                .build();
        Files.writeString(caFile(), authority.certificatePem());
        Files.writeString(serverCertFile(), server.certificatePem());
        Files.writeString(serverKeyFile(), server.privateKeyPkcs8Pem());
        Files.writeString(clientCertFile(), client.certificatePem());
        Files.writeString(clientKeyFile(), client.privateKeyPkcs8Pem());
    }

    public Path caFile() {
        return folder.resolve("ca.pem");
    }

    public Path serverCertFile() {
        return folder.resolve("server.pem");
    }

    public Path serverKeyFile() {
        return folder.resolve("server-key.pem");
    }

    public Path clientCertFile() {
        return folder.resolve("client.pem");
    }

    public Path clientKeyFile() {
        return folder.resolve("client-key.pem");
    }

    /** For a server in this process: shows the server's certificate, and trusts the authority. */
    public SSLContext serverContext() {
        return context(server);
    }

    /** For a client in this process: shows the client's certificate when asked, and trusts the authority. */
    public SSLContext clientContext() {
        return context(client);
    }

    private SSLContext context(HeldCertificate own) {
        return new HandshakeCertificates.Builder()
                .heldCertificate(own)
                .addTrustedCertificate(authority.certificate())
                .build()
                .sslContext();
    }
}
