package io.tracklight.connector.http;

import io.tracklight.data.Bytes;
import io.tracklight.net.Tls;
import io.tracklight.net.Trouble;
import io.tracklight.node.Causes;
import io.tracklight.node.NodeFailure;
import java.io.Closeable;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.List;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;

/** Calls one {@link Endpoint} through OkHttp. Every exception's message is one line for the user. Safe for any thread. */
public final class WebClient implements Closeable {
    private static final int QUOTED_BYTES = 1024;
    private static final int USUAL_BODY = 8 * 1024;

    private final Endpoint endpoint;
    private final Request base;
    private final Lull lull = new Lull();
    private final OkHttpClient reading;

    /** Follows no redirect: that would turn a POST into a GET, whose 200 would pass for a delivery. */
    private final OkHttpClient writing;

    /** A body is past its limit. */
    public static final class TooLarge extends IOException {
        private TooLarge(String message) {
            super(message);
        }
    }

    /** Connects to nothing yet. */
    public WebClient(Endpoint endpoint) {
        this.endpoint = endpoint;
        try {
            Request.Builder request = new Request.Builder().url(endpoint.url()).header("User-Agent", "Tracklight");
            endpoint.headers().forEach(request::header);
            base = request.build();
        } catch (IllegalArgumentException e) {
            throw new NodeFailure("cannot use the URL " + endpoint + ": " + Causes.of(e), e);
        }
        OkHttpClient.Builder client = new OkHttpClient.Builder()
                .socketFactory(new PromptSockets())
                .connectTimeout(endpoint.connectTimeout())
                .readTimeout(endpoint.timeout())
                .writeTimeout(endpoint.timeout());
        Tls tls = endpoint.tls();
        if (tls.isGiven()) {
            client.sslSocketFactory(tls.context().getSocketFactory(), tls.trustManager());
        }
        if (!tls.verifies()) {
            client.hostnameVerifier((host, session) -> true);
        }
        writing = client.followRedirects(false).build();
        reading = writing.newBuilder()
                .followRedirects(true)
                .addNetworkInterceptor(this::keepSecretsHome)
                .build();
    }

    private Response keepSecretsHome(Interceptor.Chain chain) throws IOException {
        HttpUrl home = base.url();
        HttpUrl target = chain.request().url();
        if (home.isHttps() && !target.isHttps()) {
            throw new IOException("it redirects to a URL without TLS");
        }
        Request.Builder request = chain.request().newBuilder();
        if (!target.host().equals(home.host()) || target.port() != home.port()) {
            endpoint.headers().keySet().forEach(request::removeHeader);
        }
        return chain.proceed(request.build());
    }

    public HttpUrl url() {
        return base.url();
    }

    /** A GET of the URL, with the model's headers and credentials. */
    public Request.Builder request() {
        return base.newBuilder();
    }

    /** The client underneath, which follows no redirect. */
    public OkHttpClient okHttp() {
        return writing;
    }

    /**
     * Waits as long as an earlier failed answer's {@code Retry-After} asked, and makes the call. The caller closes the
     * response, whatever its status.
     */
    public Response call(Request request) throws IOException {
        return call(request.method().equals("GET") ? reading : writing, request);
    }

    /** As {@link #call}, for a request to switch protocols, which only HTTP/1.1 has. */
    public Response upgrade(Request request) throws IOException {
        return call(writing.newBuilder().protocols(List.of(Protocol.HTTP_1_1)).build(), request);
    }

    private Response call(OkHttpClient client, Request request) throws IOException {
        endpoint.retryAfter().sitOut();
        lull.renew();
        Response response;
        try {
            response = client.newCall(request).execute();
        } catch (IOException e) {
            throw unreachable(e);
        }
        if (!response.isSuccessful()) {
            endpoint.retryAfter().note(response.header("Retry-After"));
        }
        return response;
    }

    /** Reads a whole body, unpacked. One past the limit is an error that names the limit's key. */
    public byte[] body(Response response, long limit, String limitKey) throws IOException {
        return buffer(response, limit, limitKey).toArray();
    }

    Bytes buffer(Response response, long limit, String limitKey) throws IOException {
        long announced = response.body().contentLength();
        boolean fits = announced >= 0 && announced <= Math.min(limit, Integer.MAX_VALUE / 2);
        // One array of the right size, since the garbage collector would copy many small ones again and again.
        Bytes body = new Bytes(fits ? (int) announced + 1 : USUAL_BODY);
        try {
            while (body.size() <= limit) {
                byte[] room = body.reserve(1);
                int count = response.body().source().read(room, body.size(), room.length - body.size());
                if (count < 0) {
                    return body;
                }
                body.resize(body.size() + count);
            }
        } catch (IOException e) {
            throw unreachable(e);
        }
        throw new TooLarge(endpoint + " sent more than " + limit + " bytes, the limit set by `" + limitKey + "`");
    }

    /** For a failed connection, such as {@code cannot reach http://host/path: Connection refused}. */
    public IOException unreachable(Throwable failure) {
        String words = failure instanceof SocketTimeoutException
                ? "it did not answer in time (`connectTimeout`, `timeout`)"
                : Trouble.of(failure);
        return new IOException("cannot reach " + endpoint + ": " + words, failure);
    }

    /** For an unwanted status, such as {@code http://host/path answered 503 Service Unavailable}. */
    public IOException refusal(Response response) {
        String hint = "";
        if (response.code() == 401 || response.code() == 403) {
            hint = "; check the credentials";
        } else if (response.isRedirect()) {
            hint = "; it has moved to " + Trouble.quote(endpoint.shown(String.valueOf(response.header("Location"))));
        } else if (response.header("Retry-After") != null) {
            hint = ", and asked for a pause";
        }
        return new IOException(
                endpoint + " answered " + Trouble.quote(response.code() + " " + response.message()) + hint);
    }

    /** Whether the status says that the same request may work later. */
    public static boolean isBusy(Response response) {
        return response.code() == 408 || response.code() == 429 || response.code() >= 500;
    }

    /** The start of a body as one line, for a dead letter. */
    String excerpt(Response response) throws IOException {
        String start = response.peekBody(QUOTED_BYTES).string();
        String path = response.request().url().encodedPath();
        return Trouble.quote(endpoint.hasSecretPath() && path.length() > 1 ? start.replace(path, "/…") : start);
    }

    /** Also ends the calls under way. */
    @Override
    public void close() {
        writing.dispatcher().cancelAll();
        writing.dispatcher().executorService().shutdown();
        writing.connectionPool().evictAll();
    }
}
