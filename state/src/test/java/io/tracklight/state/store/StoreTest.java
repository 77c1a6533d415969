package io.tracklight.state.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreTest {
    @TempDir
    Path folder;

    private Store open(boolean inMemory) {
        return inMemory ? new MemoryStore() : new FolderStore(folder);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGrowingFileCanBeReadAndHasOneMaker(boolean inMemory) throws IOException {
        Store store = open(inMemory);
        try (Store.Output out = store.create("a/b/file")) {
            out.write(new byte[] {1, 2});
            try (InputStream in = store.read("a/b/file", 1)) {
                assertThat(in.read()).isEqualTo(2);
                out.write(3);
                out.sync();
                assertThat(in.readAllBytes()).containsExactly(3);
            }
        }
        assertThat(store.size("a/b/file")).isEqualTo(3);
        assertThatThrownBy(() -> store.create("a/b/file")).isInstanceOf(FileAlreadyExistsException.class);
        assertThatThrownBy(() -> store.get("a/none")).isInstanceOf(NoSuchFileException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void foldersAreListedRenamedAndRemovedWhole(boolean inMemory) throws IOException {
        Store store = open(inMemory);
        for (String name : List.of("a/1/x", "a/1/y", "a/10/x", "a/file", "ab/z")) {
            store.put(name, name.getBytes(UTF_8), true);
        }
        store.put("a/file", new byte[] {7}, false);
        assertThat(store.list("a")).containsExactly("1", "10", "file");

        store.delete("a/1");
        store.rename("a", "c");

        assertThat(store.list("a")).isEmpty();
        assertThat(store.list("ab")).containsExactly("z");
        assertThat(store.list("c")).containsExactly("10", "file");
        assertThat(store.get("c/file")).containsExactly(7);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void oneRunHoldsTheLockAtATime(boolean inMemory) throws IOException {
        Store store = open(inMemory);
        try (Closeable first = store.lock("first")) {
            assertThatThrownBy(() -> store.lock("second")).isInstanceOf(Store.InUse.class);
        }
        store.lock("third").close();
    }
}
