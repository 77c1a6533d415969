package io.tracklight.connector.sms;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.connector.http.WebClient;
import io.tracklight.net.Trouble;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import okhttp3.FormBody;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;

/** The webchinese gateway: a form goes in, and one number comes back, which above 0 counts the messages sent. */
final class Gateway implements Closeable {
    private static final int LONGEST_TEXT = 400;
    private static final int LONGEST_REPLY = 64;

    private static final Map<Integer, String> BAD_TEXT =
            Map.of(-14, "the gateway forbids characters in the text", -42, "the text is empty");
    private static final Map<Integer, String> BAD_ACCOUNT = Map.of(
            -1, "there is no such account; check `user`",
            -2, "the key is wrong; check `apiKey`",
            -21, "the key is wrong; check `apiKey`",
            -3, "the account has not enough credit",
            -4, "a number is malformed; check `phoneNumbers`",
            -41, "there is no number; check `phoneNumbers`",
            -6, "the account does not allow this machine's IP address",
            -11, "the account is disabled",
            -51, "the signature is not of the form 【name】",
            -52, "the signature is too long");

    /** The request went out and no answer came, so the message may have been sent. */
    static final class Unanswered extends IOException {
        Unanswered(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }

    /** A form that the HTTP client never sends again by itself, and that knows whether it went out. */
    private static final class Form extends RequestBody {
        private final FormBody fields;
        private volatile boolean written;

        Form(FormBody fields) {
            this.fields = fields;
        }

        @Override
        public MediaType contentType() {
            return MediaType.get("application/x-www-form-urlencoded;charset=utf-8");
        }

        @Override
        public long contentLength() {
            return fields.contentLength();
        }

        @Override
        public boolean isOneShot() {
            return true;
        }

        @Override
        public void writeTo(BufferedSink sink) throws IOException {
            written = true;
            fields.writeTo(sink);
        }
    }

    private final Account account;
    private final WebClient client;

    Gateway(Account account) {
        this.account = account;
        this.client = new WebClient(account.gateway());
    }

    /** Sends a message, or says why this text never can be. Throws where another try may help. */
    Optional<String> send(String text) throws IOException {
        if (text.codePointCount(0, text.length()) > LONGEST_TEXT) {
            return Optional.of("the text is longer than 400 characters; write a shorter one in `text`");
        }
        int code = post(new Form(new FormBody.Builder(UTF_8)
                .add("Uid", account.user())
                .add("Key", account.apiKey())
                .add("smsMob", String.join(",", account.phoneNumbers()))
                .add("smsText", text)
                .build()));
        if (code > 0 || BAD_TEXT.containsKey(code)) {
            return Optional.ofNullable(BAD_TEXT.get(code));
        }
        throw new IOException(account.gateway() + " answered " + code + ": "
                + BAD_ACCOUNT.getOrDefault(code, "it sent nothing, for a reason that is not known"));
    }

    private int post(Form form) throws IOException {
        // On a kept connection, a gateway that has hung up could not be told from one that sent and then failed.
        Request request =
                client.request().header("Connection", "close").post(form).build();
        Response response;
        String reply;
        try {
            response = client.call(request);
            try (response) {
                reply = Trouble.quote(response.peekBody(LONGEST_REPLY).string());
            } catch (IOException e) {
                throw client.unreachable(e);
            }
        } catch (IOException e) {
            throw form.written ? new Unanswered(e) : e;
        }
        if (!response.isSuccessful()) {
            throw client.refusal(response);
        }
        try {
            return Integer.parseInt(reply);
        } catch (NumberFormatException e) {
            throw new IOException(
                    account.gateway() + " did not answer with a number, but `" + reply + "`; check `url`", e);
        }
    }

    @Override
    public void close() {
        client.close();
    }
}
