package io.tracklight.node;

import java.io.Serializable;
import java.net.URI;
import java.util.Optional;

/**
 * The studio that this process's run reports to. It is no part of the model, and holds a token, so it shows in no message.
 *
 * @param url such as {@code http://127.0.0.1:8800/?token=...}
 */
@Internal
public record StudioLink(URI url) implements Serializable {
    public static final String VARIABLE = "TRACKLIGHT_STUDIO";
    /** A studio hands a run <code>${NAME}</code> as this and the name, since every user can see a process's arguments. */
    public static final String SET_PREFIX = "TRACKLIGHT_SET_";

    private static final String PROPERTY = "tracklight.studio";

    /** Throws {@link NodeFailure} if the variable holds no HTTP URL. */
    public static Optional<StudioLink> ofProcess() {
        return Optional.ofNullable(System.getProperty(PROPERTY, System.getenv(VARIABLE)))
                .filter(text -> !text.isBlank())
                .map(StudioLink::parse);
    }

    private static StudioLink parse(String text) {
        try {
            URI url = new URI(text.strip());
            if (url.getHost() != null && String.valueOf(url.getScheme()).matches("https?")) {
                return new StudioLink(url);
            }
        } catch (java.net.URISyntaxException holdsTheToken) {
            // Its message quotes the URL, so the one below takes its place.
        }
        throw new NodeFailure(VARIABLE + " must be a studio's URL, such as http://127.0.0.1:8800/?token=TOKEN");
    }

    /** Has {@link #ofProcess()} give this link from now on. */
    public void adopt() {
        System.setProperty(PROPERTY, url.toString());
    }

    /** One of the studio's endpoints, such as {@code api/reports}, with the link's query. */
    public URI resolve(String path) {
        String query = url.getRawQuery();
        return URI.create(this + "/" + path + (query == null ? "" : "?" + query));
    }

    /** Without the token. */
    @Override
    public String toString() {
        return url.getScheme() + "://" + url.getRawAuthority()
                + url.getRawPath().replaceFirst("/$", "");
    }
}
