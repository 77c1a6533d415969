package io.tracklight.connector.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.data.Batch;
import io.tracklight.model.Settings;
import io.tracklight.net.Trouble;
import io.tracklight.node.Rejects;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;

/** Sends notifications over one SMTP connection. */
final class Mailer implements Channel {
    /** At four bytes each, they keep an encoded word within the 75 characters of RFC 2047. */
    private static final int CHARACTERS_IN_A_WORD = 9;

    private final MailServer server;
    private final Session session;
    private final Transport transport;

    Mailer(MailServer server) throws IOException {
        this.server = server;
        session = Session.getInstance(properties(server));
        try {
            transport = session.getTransport("smtp");
            connect();
        } catch (MessagingException e) {
            throw failure(e);
        }
    }

    private static Properties properties(MailServer server) {
        Settings settings = server.settings();
        String timeout = millis(settings.get(Endpoint.TIMEOUT));
        String startTls = String.valueOf(server.security() == MailServer.Security.START_TLS);
        Properties properties = new Properties();
        properties.put("mail.smtp.connectiontimeout", millis(settings.get(Endpoint.CONNECT_TIMEOUT)));
        properties.put("mail.smtp.timeout", timeout);
        properties.put("mail.smtp.writetimeout", timeout);
        properties.put("mail.smtp.quitwait", "false");
        properties.put("mail.smtp.ssl.enable", String.valueOf(server.security() == MailServer.Security.TLS));
        properties.put("mail.smtp.starttls.enable", startTls);
        properties.put("mail.smtp.starttls.required", startTls);
        properties.put(
                "mail.smtp.ssl.checkserveridentity", String.valueOf(server.tls().verifies()));
        // Or a certificate that `tls` refuses would get a second try with Java's authorities.
        properties.put("mail.smtp.socketFactory.fallback", "false");
        if (server.security() != MailServer.Security.NONE) {
            properties.put("mail.smtp.ssl.socketFactory", server.tls().context().getSocketFactory());
        }
        return properties;
    }

    private static String millis(Duration duration) {
        return Long.toString(Math.min(duration.toMillis(), Integer.MAX_VALUE));
    }

    private void connect() throws MessagingException {
        transport.connect(
                server.address().host(),
                server.address().port(),
                server.settings().find(Endpoint.USER).orElse(null),
                server.settings().find(Endpoint.PASSWORD).orElse(null));
    }

    @Override
    public void deliver(Wording.Notice notice, Batch record, Rejects rejects) throws IOException {
        try {
            // Servers hang up on an idle client.
            if (!transport.isConnected()) {
                connect();
            }
            MimeMessage mail = mail(notice, record.eventId(0));
            transport.sendMessage(mail, mail.getAllRecipients());
        } catch (MessagingException e) {
            // "." is the end of the content.
            if (!(e instanceof SMTPSendFailedException refusal
                    && refusal.getCommand().equals(".")
                    && refusal.getReturnCode() >= 500)) {
                throw failure(e);
            }
            rejects.reject(record, 0, "the mail server refused it", Trouble.of(e));
        }
    }

    private MimeMessage mail(Wording.Notice notice, String eventId) throws MessagingException {
        MimeMessage mail = new MimeMessage(session) {
            @Override
            protected void updateMessageID() throws MessagingException {
                setHeader(
                        "Message-ID",
                        "<" + notice.identity(eventId)
                                + server.from().substring(server.from().indexOf('@')) + ">");
            }
        };
        mail.setFrom(server.from());
        mail.setRecipients(Message.RecipientType.TO, String.join(",", server.to()));
        mail.setHeader("Subject", subject(notice.title()));
        mail.setHeader("Auto-Submitted", "auto-generated");
        mail.setText(notice.text(), UTF_8.name());
        mail.saveChanges();
        return mail;
    }

    /** The library leaves ASCII as it is, even where a reader would decode it as an encoded word. */
    private static String subject(String title) {
        if (title.matches("[ -~]*") && !title.contains("=?")) {
            return title;
        }
        int[] characters = title.codePoints().toArray();
        return IntStream.iterate(0, at -> at < characters.length, at -> at + CHARACTERS_IN_A_WORD)
                .mapToObj(at -> new String(characters, at, Math.min(CHARACTERS_IN_A_WORD, characters.length - at)))
                .map(word -> "=?UTF-8?B?" + Base64.getEncoder().encodeToString(word.getBytes(UTF_8)) + "?=")
                .collect(Collectors.joining("\r\n "));
    }

    private IOException failure(MessagingException cause) {
        String hint = cause instanceof AuthenticationFailedException ? "; check `userName` and `password`" : "";
        return new IOException("cannot send through " + server + ": " + Trouble.of(cause) + hint, cause);
    }

    @Override
    public void close() throws IOException {
        try {
            transport.close();
        } catch (MessagingException e) {
            throw failure(e);
        }
    }
}
