package io.tracklight.studio.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.store.Store;
import io.tracklight.studio.web.WebServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Optional;
import java.util.stream.Stream;

/** A folder's three tokens. They last, so that open pages and topologies on a cluster outlive a restart of the studio. */
public record Tokens(int version, String owner, String broadcast, String read) {
    private static final int VERSION = 1;
    private static final String FILE = "tokens.json";
    private static final int SHORTEST = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Makes them if the store has none. */
    public static Tokens keptIn(Store store) throws IOException {
        try (InputStream in = store.read(FILE, 0)) {
            Tokens kept = WebServer.JSON.readValue(in, Tokens.class);
            if (kept.version != VERSION
                    || Stream.of(kept.owner, kept.broadcast, kept.read)
                            .anyMatch(token -> token == null || token.length() < SHORTEST)) {
                throw unreadable(store);
            }
            return kept;
        } catch (NoSuchFileException none) {
            Tokens made = new Tokens(VERSION, random(), random(), random());
            store.put(FILE, WebServer.JSON.writeValueAsBytes(made), true);
            return made;
        } catch (com.fasterxml.jackson.core.JacksonException quotesTheTokens) {
            throw unreadable(store);
        }
    }

    private static IOException unreadable(Store store) {
        return new IOException(store + "/" + FILE + " is damaged, or of a later release; delete it to get new tokens");
    }

    /** 192 random bits, as text that a URL takes unchanged. */
    public static String random() {
        byte[] bits = new byte[24];
        RANDOM.nextBytes(bits);
        return Base64.getUrlEncoder().encodeToString(bits);
    }

    /** Compares in a time that tells nothing of the token. */
    public static boolean same(String token, String presented) {
        return MessageDigest.isEqual(token.getBytes(UTF_8), presented.getBytes(UTF_8));
    }

    Optional<Grant> grantOf(String presented) {
        if (same(owner, presented)) {
            return Optional.of(Grant.of(Need.OWNER, Need.BROADCAST, Need.READ));
        } else if (same(broadcast, presented)) {
            return Optional.of(Grant.of(Need.BROADCAST));
        }
        return same(read, presented) ? Optional.of(Grant.of(Need.READ)) : Optional.empty();
    }

    @Override
    public String toString() {
        return "tokens";
    }
}
