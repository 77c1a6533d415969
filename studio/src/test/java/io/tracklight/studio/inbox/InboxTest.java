package io.tracklight.studio.inbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.tracklight.studio.Caller;
import io.tracklight.studio.Studio;
import io.tracklight.studio.StudioOptions;
import io.tracklight.studio.web.WebServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InboxTest {
    @TempDir
    Path folder;

    private Inbox open() throws IOException {
        return new Inbox(folder.resolve("inbox.db"), 3, Clock.systemUTC());
    }

    private static Notification notice(String title, String node) {
        return new Notification(title, "", node, null, null);
    }

    private static Notification posted(String members) throws IOException {
        return Notification.of(WebServer.JSON.readTree(("{'title':'Late'," + members + "}").replace('\'', '"')));
    }

    private static List<String> titles(Inbox inbox, boolean unreadOnly) throws IOException {
        return inbox.latest(10, unreadOnly).stream()
                .map(entry -> entry.notification().title())
                .toList();
    }

    @Test
    void aRepeatIsStoredOnceAndStaysReadThroughARestart() throws IOException {
        try (Inbox inbox = open()) {
            inbox.add("e1", notice("Late", "Alert"));
            inbox.mark(1, 1, true);
        }
        try (Inbox inbox = open()) {
            inbox.add("e1", notice("Late", "Alert"));
            inbox.add("e1", notice("Fast", "Another node"));

            assertThat(titles(inbox, false)).containsExactly("Fast", "Late");
            assertThat(titles(inbox, true)).containsExactly("Fast");
            assertThat(inbox.unread()).isEqualTo(1);
        }
    }

    @Test
    void anotherModelsWordsAboutTheSameRecordAreNoRepeat() throws IOException {
        try (Inbox inbox = open()) {
            inbox.add("e1", notice("Late", "Alert"));
            inbox.add("e1", notice("Fast", "Alert"));
            inbox.add("e1", new Notification("Fast", "and off its route", "Alert", null, null));

            assertThat(titles(inbox, false)).containsExactly("Fast", "Fast", "Late");
        }
    }

    @Test
    void aFullInboxLosesTheReadOnesFirstAndThenTheOldest() throws IOException {
        try (Inbox inbox = open()) {
            for (String title : List.of("a", "b", "c")) {
                inbox.add(title, notice(title, ""));
            }
            inbox.mark(2, 2, true);

            inbox.add("d", notice("d", ""));
            assertThat(titles(inbox, false)).containsExactly("d", "c", "a");
            inbox.add("e", notice("e", ""));
            assertThat(titles(inbox, false)).containsExactly("e", "d", "c");
        }
    }

    @Test
    void aFileOfALaterReleaseIsRefused() throws SQLException {
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("inbox.db"));
                Statement statement = database.createStatement()) {
            statement.execute("PRAGMA user_version = 2");
        }

        assertThatThrownBy(this::open).hasMessageContainingAll("inbox.db", "format version 2");
    }

    @Test
    void thePlaceIsKeptInDegreesOrLeftOut() throws IOException {
        List<Double> place = Objects.requireNonNull(
                posted("'place':{'x':1113194.908,'y':0,'epsg':3857}").place());

        assertThat(place.get(0)).isCloseTo(10, within(1e-6));
        assertThat(place.get(1)).isCloseTo(0, within(1e-6));
        assertThat(posted("'place':{'x':456000,'y':5429000,'epsg':4326}").place())
                .isNull();
        assertThat(posted("'place':null").place()).isNull();
    }

    @Test
    void aHugeNotificationIsShortenedAndNotRefused() throws IOException {
        String huge = "x".repeat(50_000);

        Notification kept = posted("'text':'" + huge + "','record':{'shape':'" + huge + "'}");

        assertThat(kept.text()).hasSize(10_000).endsWith("…");
        assertThat(kept.record()).isNull();
    }

    @Test
    void theBroadcastTokenPostsAndOnlyTheOwnerReads() throws IOException {
        try (Studio studio = new Studio(StudioOptions.of(folder))) {
            Caller worker = Caller.of(studio).withToken(studio.tokens().broadcast());
            Caller owner = Caller.of(studio).withToken(studio.tokens().owner());

            assertThat(worker.send("POST", "/api/inbox", "{\"title\":\"Late\",\"eventId\":\"e1\"}")
                            .status())
                    .isEqualTo(204);
            assertThat(worker.send("POST", "/api/inbox", "{\"title\":\"Late\"}").body())
                    .contains("needs `eventId`");
            assertThat(worker.get("/api/inbox").status()).isEqualTo(403);
            assertThat(Caller.of(studio).get("/api/inbox").status()).isEqualTo(401);
            assertThat(owner.get("/api/inbox/unread").body()).isEqualTo("1");
            assertThat(owner.get("/api/inbox")
                            .json()
                            .at("/entries/0/notification/title")
                            .asText())
                    .isEqualTo("Late");
        }
    }
}
