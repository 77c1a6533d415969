package io.tracklight.store;

import io.tracklight.model.Diagnostics;
import io.tracklight.model.Span;
import io.tracklight.model.Spelling;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Unplannable;
import io.tracklight.plugin.Plugins;
import io.tracklight.plugin.Shipped;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place in a {@link Storage}, written as a URL.
 *
 * @param authority the server or bucket; may be empty
 * @param path without a slash at either end. It is taken as written, since neither HDFS nor S3 escapes its paths
 */
public record Location(String scheme, String authority, String path) {
    private static final Pattern URL = Pattern.compile("(?is)(?!file:)([a-z][a-z0-9+.-]++)://([^/]*+)/*+(.*?)/*+");

    /** Empty for a local path. */
    public static Optional<Location> parse(String text) {
        Matcher url = URL.matcher(text);
        return url.matches()
                ? Optional.of(new Location(url.group(1).toLowerCase(Locale.ROOT), url.group(2), url.group(3)))
                : Optional.empty();
    }

    /** As {@link #parse}, for a path in a model. A URL that cannot work is reported, and throws {@link Unplannable}. */
    public static Optional<Location> plan(String text, Span span, Diagnostics diagnostics) {
        Optional<Location> parsed = parse(text);
        parsed.ifPresent(location -> location.check(span, diagnostics));
        return parsed;
    }

    private void check(Span span, Diagnostics diagnostics) {
        Optional<String> fault = findStorage().flatMap(storage -> storage.fault(this));
        if (findStorage().isEmpty()) {
            diagnostics.error(span, needsPlugin(), pluginHint());
            throw new Unplannable();
        } else if (fault.isPresent()) {
            diagnostics.error(span, "cannot use " + Spelling.quote(toString()), fault.get());
            throw new Unplannable();
        }
    }

    private String needsPlugin() {
        return "`" + scheme + "://` needs a plug-in that is not loaded";
    }

    private String pluginHint() {
        return Shipped.offering(scheme + "://")
                .map(Shipped::hint)
                .orElse("add one with `--plugin JAR`, or use a local path, `hdfs://` or `s3://`");
    }

    private Optional<Storage> findStorage() {
        return Plugins.all(Storage.class).stream()
                .filter(storage -> storage.schemes().contains(scheme))
                .findFirst();
    }

    /** Throws {@link NodeFailure} if no plug-in has this scheme. */
    public Storage storage() {
        return findStorage().orElseThrow(() -> new NodeFailure(needsPlugin() + "; " + pluginHint()));
    }

    public Folder folder() {
        return storage().folder(this);
    }

    /** The place of a relative name in this folder. */
    public Location resolve(String name) {
        return new Location(scheme, authority, path.isEmpty() || name.isEmpty() ? path + name : path + "/" + name);
    }

    public Location parent() {
        return new Location(scheme, authority, path.substring(0, Math.max(0, path.lastIndexOf('/'))));
    }

    public String fileName() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    @Override
    public String toString() {
        return scheme + "://" + authority + "/" + path;
    }
}
