package io.tracklight.state.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.node.NodeFailure;
import io.tracklight.state.StateFolder;
import io.tracklight.state.store.FolderStore;
import io.tracklight.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointsTest {
    @TempDir
    Path folder;

    private final List<String> warnings = new ArrayList<>();

    private Checkpoints checkpoints() {
        return new Checkpoints(new FolderStore(folder));
    }

    private Manifest write(long id, Map<String, byte[]> entries) throws IOException {
        try (Store.Output out = checkpoints().createPart(id, "part")) {
            PartWriter written = PartWriter.write(new Positions(entries), out);
            Part part =
                    new Part("feed", "Receiver", "", 0, 1, "part", written.entries(), written.size(), written.crc());
            return new Manifest(id, Instant.ofEpochMilli(id), List.of(part));
        }
    }

    private void commit(long id) throws IOException {
        checkpoints().commit(write(id, Map.of("file", new byte[] {(byte) id})));
    }

    private Path file(long id, String name) {
        return folder.resolve(StateFolder.CHECKPOINTS + "/" + id + "/" + name);
    }

    private long newest() throws IOException {
        return checkpoints().newestSound(warnings::add).map(Manifest::id).orElse(0L);
    }

    @Test
    void entriesComeBackAcrossManyBlocks() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        Map<String, byte[]> entries = new HashMap<>();
        for (int i = 0; i < 20_000; i++) {
            byte[] value = new byte[random.nextInt(80)];
            random.nextBytes(value);
            entries.put("schlüssel-" + i, value);
        }
        checkpoints().commit(write(1, entries));

        Manifest found = checkpoints().newestSound(warnings::add).orElseThrow();

        assertThat(checkpoints().positions(found, "feed")).containsExactlyInAnyOrderEntriesOf(entries);
    }

    @Test
    void aHalfWrittenCheckpointDoesNotCount() throws IOException {
        write(1, Map.of());
        assertThat(newest()).isZero();

        commit(2);
        write(3, Map.of());

        assertThat(newest()).isEqualTo(2);
        assertThat(checkpoints().lastId()).isEqualTo(3);
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"part", "manifest"})
    void anyChangedByteOrCutFallsBackOnTheOneBefore(String name) throws IOException {
        commit(9);
        commit(10);
        byte[] sound = Files.readAllBytes(file(10, name));
        for (int at = 0; at < sound.length; at++) {
            byte[] changed = sound.clone();
            changed[at] ^= 1;
            Files.write(file(10, name), changed);
            assertThat(newest()).isEqualTo(9);
            Files.write(file(10, name), Arrays.copyOf(sound, at));
            assertThat(newest()).isEqualTo(9);
        }
        assertThat(warnings).allMatch(warning -> warning.matches("checkpoint 10 is damaged.*on checkpoint 9"));
    }

    @Test
    void neverStartsEmptyOnceOneWasCommitted() throws IOException {
        commit(1);
        Files.delete(file(1, "part"));
        assertThatThrownBy(this::newest).isInstanceOf(NodeFailure.class).hasMessageContaining("`feed` is missing");

        checkpoints().keepOnly(Set.of());
        assertThatThrownBy(this::newest).hasMessageContainingAll("have been removed", "--fresh");
    }

    @Test
    void settingAsideKeepsTheFilesAndStartsOver() throws IOException {
        commit(1);

        String name =
                StateFolder.setAside(new FolderStore(folder), Instant.EPOCH).orElseThrow();

        assertThat(newest()).isZero();
        assertThat(folder.resolve(name).resolve("checkpoints/1/manifest")).isNotEmptyFile();
    }
}
