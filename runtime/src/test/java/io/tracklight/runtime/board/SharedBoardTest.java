package io.tracklight.runtime.board;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.state.store.FolderStore;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedBoardTest {
    private static Board in(Path folder) {
        return new Board(new FolderStore(folder), "run", true, () -> {});
    }

    @Test
    void aWorkerCanTellThatItsFolderIsNotTheCoordinators(@TempDir Path shared, @TempDir Path own) throws IOException {
        in(shared).publish(Orders.HOLD);
        in(own).join(1, 7);

        assertThat(in(shared).seesCoordinator()).isTrue();
        assertThat(in(own).seesCoordinator()).isFalse();
    }
}
