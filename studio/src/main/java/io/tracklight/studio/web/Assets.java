package io.tracklight.studio.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.tracklight.studio.access.Need;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.MimeTypes;

/** Serves the pages at {@code /ui/} and their libraries at {@code /lib/}. They hold no data, so they need no token. */
public final class Assets implements Routes {
    private static final Pattern FILE = Pattern.compile("(?:[\\w-]+/)*[\\w-]+(?:\\.[\\w-]+)+");
    private static final Pattern IMPORT_MAP = Pattern.compile("(?s)<script type=\"importmap\">(.*?)</script>");

    private final byte[] index;
    private final String policy;

    public Assets() throws IOException {
        index = read("index.html");
        String importMap = IMPORT_MAP
                .matcher(new String(index, UTF_8).replace("\r\n", "\n"))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        String hash = Base64.getEncoder().encodeToString(Sha256.of(importMap.getBytes(UTF_8)));
        // Images may come from anywhere, since the user names the server of the map tiles.
        policy = "default-src 'self'; script-src 'self' 'sha256-" + hash + "'; style-src 'self' 'unsafe-inline';"
                + " img-src 'self' data: blob: http: https:; object-src 'none'; base-uri 'none'; form-action 'none';"
                + " frame-ancestors 'none'";
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get(
                "/",
                request -> request.header("Content-Security-Policy", policy)
                        .contentType("text/html; charset=utf-8")
                        .result(index),
                Need.NOTHING);
        routes.get("/ui/<path>", request -> serve(request, request.pathParam("path")), Need.NOTHING);
        routes.get("/lib/<path>", request -> serve(request, "lib/" + request.pathParam("path")), Need.NOTHING);
    }

    private static void serve(Context request, String path) throws IOException {
        if (!FILE.matcher(path).matches() || path.endsWith(".html")) {
            throw new Refusal(404, "There is no such file.");
        }
        byte[] content = read(path);
        String tag = '"' + Sha256.hex(content) + '"';
        String type = path.endsWith(".mjs") ? "text/javascript" : MimeTypes.DEFAULTS.getMimeByExtension(path);
        request.header("Cache-Control", "no-cache").header("ETag", tag);
        if (tag.equals(request.header("If-None-Match"))) {
            request.status(304);
        } else {
            request.contentType(type == null ? "application/octet-stream" : type)
                    .result(content);
        }
    }

    private static byte[] read(String path) throws IOException {
        try (InputStream in = Assets.class.getResourceAsStream("/web/" + path)) {
            if (in == null) {
                throw new Refusal(404, "There is no such file.");
            }
            return in.readAllBytes();
        }
    }
}
