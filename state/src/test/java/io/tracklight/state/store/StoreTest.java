package io.tracklight.state.store;

import io.tracklight.store.Store;
import io.tracklight.testkit.storage.StoreContract;
import java.nio.file.Path;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
    @Nested
    class InAFolder extends StoreContract {
        @TempDir
        Path folder;

        @Override
        protected Store open() {
            return new FolderStore(folder);
        }
    }

    @Nested
    class InMemory extends StoreContract {
        private final Store store = new MemoryStore();

        @Override
        protected Store open() {
            return store;
        }
    }
}
