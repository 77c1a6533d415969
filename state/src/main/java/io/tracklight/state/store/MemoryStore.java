package io.tracklight.state.store;

import io.tracklight.store.Store;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A store that lasts as long as the process, for what only the tasks of one JVM need to share. */
public final class MemoryStore implements Store {
    private final NavigableMap<String, ByteArrayOutputStream> files = new ConcurrentSkipListMap<>();
    private final AtomicReference<@Nullable String> lockHolder = new AtomicReference<>();

    @Override
    public Output create(String name) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        if (files.putIfAbsent(name, content) != null) {
            throw new FileAlreadyExistsException(name);
        }
        return new Output() {
            @Override
            public void write(byte[] bytes, int from, int length) {
                content.write(bytes, from, length);
            }

            @Override
            public void sync() {}
        };
    }

    @Override
    public void put(String name, byte[] content, boolean durable) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.writeBytes(content);
        files.put(name, file);
    }

    @Override
    public InputStream read(String name, long offset) throws IOException {
        ByteArrayOutputStream file = file(name);
        return new InputStream() {
            private int position = Math.toIntExact(offset);

            @Override
            public int read() {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] bytes, int from, int length) {
                byte[] content = file.toByteArray();
                if (position >= content.length) {
                    return length == 0 ? 0 : -1;
                }
                int count = Math.min(length, content.length - position);
                System.arraycopy(content, position, bytes, from, count);
                position += count;
                return count;
            }
        };
    }

    @Override
    public long size(String name) throws IOException {
        return file(name).size();
    }

    private ByteArrayOutputStream file(String name) throws NoSuchFileException {
        ByteArrayOutputStream file = files.get(name);
        if (file == null) {
            throw new NoSuchFileException(name);
        }
        return file;
    }

    @Override
    public List<String> list(String folder) {
        Set<String> names = new TreeSet<>();
        for (String name : under(folder).keySet()) {
            int end = name.indexOf('/', folder.length() + 1);
            names.add(name.substring(folder.length() + 1, end < 0 ? name.length() : end));
        }
        return List.copyOf(names);
    }

    private Map<String, ByteArrayOutputStream> under(String folder) {
        return files.subMap(folder + '/', folder + (char) ('/' + 1));
    }

    @Override
    public void delete(String name) {
        files.remove(name);
        under(name).clear();
    }

    @Override
    public void rename(String folder, String newName) {
        under(folder).forEach((name, file) -> files.put(newName + name.substring(folder.length()), file));
        delete(folder);
    }

    @Override
    public Closeable lock(String holder) throws IOException {
        String other = lockHolder.compareAndExchange(null, holder);
        if (other != null) {
            throw new InUse(other);
        }
        return () -> lockHolder.set(null);
    }

    @Override
    public String toString() {
        return "memory";
    }
}
