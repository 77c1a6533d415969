package io.tracklight.studio.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.studio.Wire;
import io.tracklight.studio.live.Feature;
import io.tracklight.studio.live.FeatureReader;
import io.tracklight.studio.live.FenceEvent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    private static final Duration DAY = Duration.ofDays(1);

    @TempDir
    Path folder;

    private Path path() {
        return folder.resolve("history.sqlite");
    }

    private static Entry update(String id, long time, int n) {
        return new Entry.Update(
                "a", id, time, 4326, Wire.point(1, 1, "'n':" + n).getBytes(UTF_8));
    }

    private static Entry event(long time) {
        return new Entry.Event("a", new FenceEvent(time, time, "x", "ENTER", "A", null, null));
    }

    private Archive archive() throws SQLException {
        return new Archive(HistoryFile.reading(path()), "a", 4326);
    }

    @Test
    void whatArrivedTooLongAgoGoesWhateverItsOwnTime() throws SQLException {
        try (HistoryFile file = HistoryFile.writing(path())) {
            Scribe scribe = new Scribe(file, new Retention(DAY, 1 << 30));
            scribe.write(List.of(update("x", 9, 0), event(9)), 0);
            scribe.write(List.of(update("x", 5, 0), event(5)), DAY.toMillis());
            scribe.write(List.of(), DAY.toMillis() + 1);
        }
        try (Archive archive = archive()) {
            assertThat(archive.extent()).isEqualTo(new Archive.Extent(5L, 5L, 1));
            assertThat(archive.events(new Selection(0, 10, null), 10))
                    .extracting(FenceEvent::time)
                    .containsExactly(5L);
        }
    }

    @Test
    void theFileKeepsToItsSizeAtTheCostOfTheOldestStatesAndNotOfEvents() throws Exception {
        try (HistoryFile file = HistoryFile.writing(path())) {
            Scribe scribe = new Scribe(file, new Retention(DAY, 1 << 20));
            scribe.write(List.of(event(0)), 0);
            for (int from = 0; from < 20_000; from += 5000) {
                scribe.write(
                        IntStream.range(from, from + 5000)
                                .mapToObj(n -> update("x" + n % 100, n, n))
                                .toList(),
                        from);
            }
        }
        assertThat(Files.size(path())).isBetween(1L << 19, 1L << 20);
        try (Archive archive = archive()) {
            Archive.Extent extent = archive.extent();
            assertThat(extent.to()).isEqualTo(19_999);
            assertThat(extent.count()).isEqualTo(20_000 - extent.from()).isLessThan(10_000);
            assertThat(archive.events(new Selection(0, 0, null), 10)).hasSize(1);
        }
    }

    @Test
    void readingAcrossPagesAndSegmentsGivesEachStateOnceInTimeOrder() throws Exception {
        SplittableRandom random = new SplittableRandom(1);
        List<Entry> entries = IntStream.range(0, 12_000)
                .mapToObj(n -> update(random.nextInt(10) == 0 ? "y" : "x", n / 3000 + random.nextInt(2), n))
                .toList();
        try (HistoryFile file = HistoryFile.writing(path())) {
            new Scribe(file, new Retention(DAY, 32 << 20)).write(entries, 0);
        }
        for (String id : Arrays.asList(null, "x", "y")) {
            List<String> read = new ArrayList<>();
            try (Archive archive = archive()) {
                archive.scan(new Selection(1, 9, id), 1, feature -> read.add(new String(feature.text(), UTF_8)));
            }
            assertThat(read)
                    .isEqualTo(entries.stream()
                            .map(Entry.Update.class::cast)
                            .filter(update -> update.time() >= 1 && (id == null || id.equals(update.id())))
                            .sorted(Comparator.comparingLong(Entry.Update::time))
                            .map(update -> new String(update.text(), UTF_8))
                            .toList());
        }
    }

    @Test
    void whileTheFileIsHeldUpItCountsWhatItSkipsAndMakesNobodyWait() throws Exception {
        Feature feature = new FeatureReader().again(Wire.point(1, 1, "").getBytes(UTF_8), "x", 0, 4326);
        History history = new History(path(), Retention.USUAL, 10_000, () -> 0);
        try (history;
                HistoryFile rival = HistoryFile.writing(path())) {
            rival.run("BEGIN IMMEDIATE");
            for (int i = 0; i < 1000; i++) {
                history.record("a", feature, 4326);
            }
            history.record("a", new FenceEvent(1, 1, "x", "EXIT", "A", 1.0, 1.0));
            assertThat(history.skipped("a")).isGreaterThan(900);
            rival.run("COMMIT");
        }
        try (Archive archive = archive()) {
            assertThat(archive.extent().count()).isEqualTo(1000 - history.skipped("a"));
            assertThat(archive.events(new Selection(0, 9, null), 10)).hasSize(1);
        }
    }

    @Test
    void aFileOfAnotherVersionIsRefused() throws SQLException {
        try (HistoryFile file = HistoryFile.writing(path())) {
            file.run("PRAGMA user_version = 2");
        }
        assertThatThrownBy(() -> new History(path(), Retention.USUAL, 1, () -> 0))
                .hasMessageContaining("format version 2");
    }

    @Test
    void aThinnedSeriesKeepsItsPeaks() {
        Series series = new Series(20);
        for (int time = 0; time < 10_000; time++) {
            series.add(time, time == 1234 ? 9 : time == 7777 ? -9 : time % 3);
        }
        assertThat((List<?>) series.result().get("times"))
                .hasSizeBetween(10, 20)
                .isSorted();
        assertThat(series.result().get("values").toString()).contains(" 9.0", "-9.0");
    }
}
