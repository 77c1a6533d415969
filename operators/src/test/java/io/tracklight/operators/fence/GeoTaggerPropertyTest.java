package io.tracklight.operators.fence;

import static io.tracklight.operators.fence.Scene.box;
import static io.tracklight.operators.fence.Scene.fence;
import static io.tracklight.testkit.Batches.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.testkit.OperatorHarness;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.locationtech.jts.geom.Envelope;

/** Holds the node against the rules written out plainly, on random tracks, batches and edits of the fence file. */
class GeoTaggerPropertyTest {
    private final Path folder;

    GeoTaggerPropertyTest(@TempDir Path folder) {
        this.folder = folder;
    }

    @Test
    void agreesWithThePlainRules() {
        for (int seed = 0; seed < 15; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            PlainTagger expected = new PlainTagger();
            expected.fences = randomFences(random);
            OperatorHarness tagger = scene(expected.fences).tagger();
            for (int batch = 0; batch < 20; batch++) {
                if (random.nextInt(4) == 0) {
                    expected.fences = randomFences(random);
                    tagger.restartAs(scene(expected.fences).planTagger().plan());
                }
                List<?>[] rows = new List<?>[random.nextInt(1, 40)];
                for (int i = 0; i < rows.length; i++) {
                    int object = random.nextInt(30);
                    String id = "v".repeat(object) + object;
                    double x = random.nextInt(50) == 0 ? 200 : random.nextInt(22) / 2.0;
                    double y = random.nextInt(22) / 2.0;
                    Instant time = Instant.ofEpochSecond(batch + random.nextInt(3));
                    rows[i] = row(id, x, y, time);
                    expected.take(id, x, y, time);
                }
                tagger.process(rows);
            }
            assertThat(tagger.rows()).as("seed %d", seed).isEqualTo(expected.rows);
            assertThat(tagger.output().rejected()).hasSize(expected.rejected);
            assertThat(Set.copyOf(tagger.output().eventIds())).hasSize(expected.rows.size());
        }
    }

    private static Map<String, Envelope> randomFences(SplittableRandom random) {
        Map<String, Envelope> fences = new TreeMap<>();
        for (int i = 0; i < 12; i++) {
            int west = random.nextInt(6);
            int south = random.nextInt(6);
            fences.put(
                    Integer.toString(random.nextInt(20)),
                    new Envelope(west, west + random.nextInt(1, 6), south, south + random.nextInt(1, 6)));
        }
        return fences;
    }

    private Scene scene(Map<String, Envelope> fences) {
        List<String> features = new ArrayList<>();
        fences.forEach((id, box) -> features.add(box(id, box.getMinX(), box.getMaxX(), box.getMinY(), box.getMaxY())));
        return new Scene(folder, features.toArray(String[]::new)).input(Scene.TIMED);
    }

    private static final class PlainTagger {
        private final Map<String, Set<String>> whereabouts = new HashMap<>();
        private final Map<String, Instant> latest = new HashMap<>();
        private final List<List<@Nullable Object>> rows = new ArrayList<>();
        private Map<String, Envelope> fences = Map.of();
        private int rejected;

        void take(String id, double x, double y, Instant time) {
            if (x > 180 || time.isBefore(latest.getOrDefault(id, Instant.MIN))) {
                rejected++;
                return;
            }
            Set<String> before = whereabouts.getOrDefault(id, Set.of());
            Set<String> now = new TreeSet<>();
            fences.forEach((fence, box) -> {
                if (box.covers(x, y)) {
                    now.add(fence);
                }
            });
            for (String fence : before) {
                if (!now.contains(fence)) {
                    rows.add(row(id, x, y, time, !now.isEmpty(), "EXIT", fence, "Zone " + fence));
                }
            }
            for (String fence : now) {
                rows.add(
                        row(id, x, y, time, true, before.contains(fence) ? "INSIDE" : "ENTER", fence, "Zone " + fence));
            }
            if (before.isEmpty() && now.isEmpty()) {
                rows.add(row(id, x, y, time, false, "OUTSIDE", null, null));
            }
            whereabouts.put(id, now);
            latest.put(id, time);
        }
    }
}
