package io.tracklight.testkit.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What every {@link Store} promises. */
@Timeout(120)
public abstract class StoreContract {
    /** Each call within a test gives another way to the same store, which is empty at the test's start. */
    protected abstract Store open() throws IOException;

    @Test
    protected void aGrowingFileCanBeReadAndHasOneMaker() throws IOException {
        Store store = open();
        try (Store.Output out = store.create("a/b/file")) {
            out.write(new byte[] {1, 2});
            try (InputStream in = store.read("a/b/file", 1)) {
                assertThat(in.read()).isEqualTo(2);
                out.write(3);
                out.sync();
                assertThat(in.readAllBytes()).containsExactly(3);
            }
            assertThatThrownBy(() -> open().create("a/b/file")).isInstanceOf(FileAlreadyExistsException.class);
        }
        assertThat(store.size("a/b/file")).isEqualTo(3);
        assertThatThrownBy(() -> store.create("a/b/file")).isInstanceOf(FileAlreadyExistsException.class);
        assertThatThrownBy(() -> store.get("a/none")).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> store.size("a/none")).isInstanceOf(NoSuchFileException.class);
    }

    @Test
    protected void ofManyMakersAtOnceOneWins() throws IOException {
        Store store = open();
        assertThat(IntStream.range(0, 8).parallel().filter(maker -> makes(store)))
                .hasSize(1);
    }

    private static boolean makes(Store store) {
        try {
            store.create("race/file").close();
            return true;
        } catch (IOException lost) {
            return false;
        }
    }

    @Test
    protected void whatIsSyncedCanBeReadByTheNextRunFromAnyOffset() throws IOException {
        byte[] content = random(20_000);
        Store next = open();
        try (Store.Output out = open().create("journal/1")) {
            for (int from = 0; from < content.length; from += 1000) {
                out.write(content, from, 1000);
                out.sync();
            }
            assertHolds(next, "journal/1", content);
        }
        assertHolds(next, "journal/1", content);
        assertThat(next.list("journal")).containsExactly("1");

        next.delete("journal/1");
        assertThat(next.list("journal")).isEmpty();
    }

    protected static void assertHolds(Store store, String name, byte[] content) throws IOException {
        assertThat(store.size(name)).isEqualTo(content.length);
        assertThat(Arrays.mismatch(store.get(name), content)).isEqualTo(-1);
        for (int offset : new int[] {1500, content.length - 1, content.length}) {
            try (InputStream in = store.read(name, offset)) {
                assertThat(Arrays.mismatch(in.readAllBytes(), Arrays.copyOfRange(content, offset, content.length)))
                        .isEqualTo(-1);
            }
        }
    }

    protected static byte[] random(int length) {
        byte[] bytes = new byte[length];
        new SplittableRandom(1).nextBytes(bytes);
        return bytes;
    }

    @Test
    protected void foldersAreListedRenamedAndRemovedWhole() throws IOException {
        Store store = open();
        for (String name : List.of("a/1/x", "a/1/y", "a/10/x", "a/file", "ab/z")) {
            store.put(name, name.getBytes(UTF_8), true);
        }
        store.put("a/file", new byte[] {7}, false);
        assertThat(store.list("a")).containsExactly("1", "10", "file");

        store.delete("a/1");
        store.delete("a/none");
        store.rename("a", "c");

        assertThat(store.list("a")).isEmpty();
        assertThat(store.list("ab")).containsExactly("z");
        assertThat(store.list("c")).containsExactly("10", "file");
        assertThat(store.get("c/file")).containsExactly(7);
    }

    @Test
    protected void oneRunHoldsTheLockAtATime() throws IOException {
        try (Closeable first = open().lock("first")) {
            assertThatThrownBy(() -> open().lock("second")).isInstanceOf(Store.InUse.class);
        }
        open().lock("third").close();
    }
}
