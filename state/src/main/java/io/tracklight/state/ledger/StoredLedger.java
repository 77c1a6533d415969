package io.tracklight.state.ledger;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.node.Causes;
import io.tracklight.node.Ledger;
import io.tracklight.state.Checksum;
import io.tracklight.state.StateFolder;
import io.tracklight.state.StoredFormat;
import io.tracklight.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A ledger as numbered files. A file starts with all live entries and grows by each sync, and the older files go once
 * it is safe. A file that another process wrote, or that a write has failed on, never grows, so only its end is torn.
 */
public final class StoredLedger implements Ledger, Closeable {
    private static final StoredFormat FORMAT = new StoredFormat("ledger", "TLLG", 1);
    private static final int FRAME_BYTES = 2 * Integer.BYTES;
    private static final int TOLERATED_STALE_ENTRIES = 1024;

    private final Store store;
    private final String folder;
    private final Map<String, Long> entries = new LinkedHashMap<>();
    private final Bytes unwritten = new Bytes(256);
    private volatile Store.@Nullable Output output;
    private long lastFile;
    private long entriesInFile;

    /** Reads what earlier runs of the node have stored. */
    public StoredLedger(Store store, String node) throws IOException {
        this.store = store;
        this.folder = StateFolder.ledger(node);
        for (long file : store.numbers(folder)) {
            load(store.get(folder + "/" + file));
            lastFile = file;
        }
    }

    private void load(byte[] file) {
        if (file.length < StoredFormat.LENGTH || !FORMAT.read(new BytesReader(file))) {
            return;
        }
        int at = StoredFormat.LENGTH;
        while (file.length - at >= FRAME_BYTES) {
            int length = Bytes.intAt(file, at);
            int body = at + FRAME_BYTES;
            if (length <= 0
                    || length > file.length - body
                    || Checksum.of(file, body, length) != Bytes.intAt(file, at + Integer.BYTES)) {
                return;
            }
            BytesReader entry = new BytesReader(file, body, length);
            remember(entry.readText(), entry.readLong());
            at = body + length;
        }
    }

    private void remember(String key, long time) {
        entries.remove(key);
        entries.put(key, time);
    }

    @Override
    public Map<String, Long> entries() {
        return Collections.unmodifiableMap(entries);
    }

    @Override
    public void put(String key, long time) {
        remember(key, time);
        write(key, time, unwritten);
        entriesInFile++;
    }

    @Override
    public void forget(String key) {
        entries.remove(key);
    }

    @Override
    public void sync() throws IOException {
        if (unwritten.size() == 0) {
            return;
        }
        try {
            Store.Output current = output;
            if (current == null || entriesInFile > 2L * entries.size() + TOLERATED_STALE_ENTRIES) {
                startFile();
            } else {
                current.write(unwritten.array(), 0, unwritten.size());
                current.sync();
            }
        } catch (IOException e) {
            close();
            throw new IOException("cannot write to " + store + ": " + Causes.of(e), e);
        }
        unwritten.resize(0);
    }

    private void startFile() throws IOException {
        close();
        Bytes content = new Bytes(1024);
        FORMAT.write(content);
        entries.forEach((key, time) -> write(key, time, content));
        String name = folder + "/" + ++lastFile;
        Store.Output started = store.create(name);
        output = started;
        try {
            started.write(content.array(), 0, content.size());
            started.sync();
        } catch (IOException e) {
            // Or each try on a full disk would leave a file.
            close();
            store.delete(name);
            throw e;
        }
        entriesInFile = entries.size();
        for (long file : store.numbers(folder)) {
            if (file < lastFile) {
                store.delete(folder + "/" + file);
            }
        }
    }

    private static void write(String key, long time, Bytes out) {
        Bytes body = new Bytes(64);
        body.appendText(key);
        body.appendLong(time);
        out.appendInt(body.size());
        out.appendInt(Checksum.of(body.array(), 0, body.size()));
        out.append(body.array(), 0, body.size());
    }

    @Override
    public void close() throws IOException {
        Store.Output closing = output;
        output = null;
        if (closing != null) {
            closing.close();
        }
    }
}
