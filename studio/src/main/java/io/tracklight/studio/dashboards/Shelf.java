package io.tracklight.studio.dashboards;

import static io.tracklight.studio.web.WebServer.JSON;
import static io.tracklight.studio.web.WebServer.required;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import io.tracklight.store.Store;
import io.tracklight.studio.access.Tokens;
import io.tracklight.studio.web.Refusal;
import io.tracklight.studio.web.Sha256;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps each dashboard in a file of its own. Safe for any thread. */
final class Shelf {
    private static final int VERSION = 1;
    private static final String FOLDER = "dashboards";
    private static final String SUFFIX = ".json";
    private static final Pattern ID = Pattern.compile("[\\w-]{1,64}");
    private static final int MOST_DASHBOARDS = 1000;

    private final Store store;

    /** By ID, those that have a link. Every use of a link asks, so they are not read from their files for that. */
    private final Map<String, Saved> shared = new ConcurrentHashMap<>();

    private record Stored(
            int version, Dashboard dashboard, @Nullable String link) {}

    /**
     * @param revision changes with the dashboard, but not with its link
     * @param link the token of the read-only link
     */
    record Saved(
            String id,
            Dashboard dashboard,
            String revision,
            @Nullable String link) {}

    /** A file that cannot be read stays as it is, and keeps no other from being listed. */
    record Listing(List<Saved> dashboards, List<String> problems) {}

    Shelf(Store store) throws IOException {
        this.store = store;
        list();
    }

    synchronized Listing list() throws IOException {
        Listing listing = new Listing(new ArrayList<>(), new ArrayList<>());
        for (String file : store.list(FOLDER)) {
            try {
                if (file.endsWith(SUFFIX)) {
                    listing.dashboards.add(read(file.substring(0, file.length() - SUFFIX.length())));
                }
            } catch (Refusal unreadable) {
                listing.problems.add(String.valueOf(unreadable.getMessage()));
            }
        }
        return listing;
    }

    synchronized Saved read(String id) throws IOException {
        String file = fileOf(id);
        try {
            return remember(id, parse(store.get(file)));
        } catch (NoSuchFileException e) {
            shared.remove(id);
            throw new Refusal(404, "There is no such dashboard. It may have been deleted.");
        } catch (JacksonException e) {
            throw unreadable(id, "It is not a dashboard's JSON.");
        } catch (Refusal e) {
            throw unreadable(id, String.valueOf(e.getMessage()));
        }
    }

    private static Stored parse(byte[] content) throws IOException {
        JsonNode json = JSON.readTree(content);
        int version = json.path("version").asInt();
        if (version != VERSION) {
            throw new Refusal(422, "It has format version " + version + ", and this release reads " + VERSION + ".");
        }
        Stored stored = JSON.treeToValue(json, Stored.class);
        required(stored.dashboard, "dashboard").checked();
        return stored;
    }

    private Refusal unreadable(String id, String why) {
        shared.remove(id);
        return new Refusal(422, store + "/" + fileOf(id) + " cannot be read. " + why);
    }

    synchronized Saved add(Dashboard dashboard) throws IOException {
        if (store.list(FOLDER).size() >= MOST_DASHBOARDS) {
            throw new Refusal(400, "A studio holds at most " + MOST_DASHBOARDS + " dashboards. Delete one first.");
        }
        return write(UUID.randomUUID().toString(), dashboard.checked(), null);
    }

    /** Refuses with 409 unless the revision is the one that is stored. */
    synchronized Saved replace(String id, Dashboard dashboard, String revision) throws IOException {
        Saved before = read(id);
        if (!before.revision.equals(revision)) {
            throw new Refusal(409, "This dashboard was changed elsewhere, so your change is not saved.");
        }
        return write(id, dashboard.checked(), before.link);
    }

    /** A dashboard that has a link keeps it. */
    synchronized Saved share(String id) throws IOException {
        Saved saved = read(id);
        return saved.link != null ? saved : write(id, saved.dashboard, Tokens.random());
    }

    synchronized Saved revoke(String id) throws IOException {
        return write(id, read(id).dashboard, null);
    }

    synchronized void delete(String id) throws IOException {
        store.delete(fileOf(id));
        shared.remove(id);
    }

    /** The dashboard, as it is now, whose link has that token. */
    Optional<Dashboard> openedBy(String token) {
        return shared.values().stream()
                .filter(saved -> saved.link != null && Tokens.same(saved.link, token))
                .map(Saved::dashboard)
                .findFirst();
    }

    private Saved write(String id, Dashboard dashboard, @Nullable String link) throws IOException {
        Stored stored = new Stored(VERSION, dashboard, link);
        store.put(fileOf(id), JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(stored), true);
        return remember(id, stored);
    }

    private Saved remember(String id, Stored stored) throws IOException {
        Saved saved =
                new Saved(id, stored.dashboard, Sha256.hex(JSON.writeValueAsBytes(stored.dashboard)), stored.link);
        if (saved.link == null || saved.link.isEmpty()) {
            shared.remove(id);
        } else {
            shared.put(id, saved);
        }
        return saved;
    }

    private static String fileOf(String id) {
        if (!ID.matcher(id).matches()) {
            throw new Refusal(404, "`" + id + "` cannot name a dashboard: use letters, digits, `_` and `-`.");
        }
        return FOLDER + "/" + id + SUFFIX;
    }
}
