package io.tracklight.state.checkpoint;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Stateful;
import io.tracklight.state.StateFolder;
import io.tracklight.state.StoredFormat;
import io.tracklight.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** The checkpoints in a store. Tasks write and read parts; one coordinator commits, chooses and removes. */
public final class Checkpoints {
    private static final String MANIFEST = "manifest";

    private final Store store;

    public Checkpoints(Store store) {
        this.store = store;
    }

    public Store.Output createPart(long id, String file) throws IOException {
        return store.create(path(id, file));
    }

    /** Makes a checkpoint count. Its parts are synced already. */
    public void commit(Manifest manifest) throws IOException {
        store.put(path(manifest.id(), MANIFEST), manifest.encode(), true);
        if (!everCommitted()) {
            store.put(StateFolder.EVER_COMMITTED, new byte[0], true);
        }
    }

    /** Removes every other checkpoint, committed or not. */
    public void keepOnly(Set<Long> kept) throws IOException {
        for (long id : ids()) {
            if (!kept.contains(id)) {
                discard(id);
            }
        }
    }

    public void discard(long id) throws IOException {
        // The manifest goes first, so that a crash here leaves nothing that looks damaged.
        store.delete(path(id, MANIFEST));
        store.delete(folder(id));
    }

    /** The highest number in use, committed or not; 0 if there is none. */
    public long lastId() throws IOException {
        return ids().stream().findFirst().orElse(0L);
    }

    /**
     * The newest checkpoint whose every byte is as written; empty if none was ever committed. Throws {@link NodeFailure}
     * if there were some and none is sound.
     *
     * @param warnings told of each damaged one that is passed over
     */
    public Optional<Manifest> newestSound(Consumer<String> warnings) throws IOException {
        List<String> damage = new ArrayList<>();
        for (long id : ids()) {
            try {
                if (store.list(folder(id)).contains(MANIFEST)) {
                    Manifest manifest = manifest(id);
                    for (Part part : manifest.parts()) {
                        verify(id, part);
                    }
                    damage.forEach(found -> warnings.accept(found + "; falling back on checkpoint " + id));
                    return Optional.of(manifest);
                }
            } catch (Damaged e) {
                damage.add("checkpoint " + id + " is damaged: " + e.getMessage());
            }
        }
        if (damage.isEmpty() && !everCommitted()) {
            return Optional.empty();
        }
        throw new NodeFailure("no sound checkpoint is left in " + store + " ("
                + (damage.isEmpty() ? "they have been removed" : String.join("; ", damage))
                + "). Put back a copy of that folder, or start over with --fresh");
    }

    public Manifest manifest(long id) throws IOException {
        return Manifest.decode(store.get(path(id, MANIFEST)));
    }

    /** Hands a part's header to {@code restore}, and its entries to the loader that this returns. */
    public void load(long id, Part part, Function<BytesReader, Stateful.Loader> restore) throws IOException {
        try (InputStream in = store.read(path(id, part.file()), 0)) {
            if (!PartWriter.FORMAT.read(new BytesReader(readFully(in, StoredFormat.LENGTH)))) {
                throw new Damaged(part.file() + " is not a checkpoint part");
            }
            Stateful.Loader loader = restore.apply(readBlock(in));
            for (long left = part.entries(); left > 0; ) {
                for (BytesReader block = readBlock(in); block.hasMore(); left--) {
                    int keyLength = block.readInt();
                    int key = block.skip(keyLength);
                    int valueLength = block.readInt();
                    BytesReader value = new BytesReader(block.array(), block.skip(valueLength), valueLength);
                    loader.load(block.array(), key, keyLength, value);
                }
            }
        }
    }

    /** The positions of all of a receiver's tasks. */
    public Map<String, byte[]> positions(Manifest manifest, String node) throws IOException {
        Positions positions = new Positions(new HashMap<>());
        for (Part part : manifest.partsOf(node)) {
            load(manifest.id(), part, positions::restore);
        }
        return positions.byName();
    }

    private static BytesReader readBlock(InputStream in) throws IOException {
        return new BytesReader(readFully(in, Bytes.intAt(readFully(in, Integer.BYTES), 0)));
    }

    private static byte[] readFully(InputStream in, int length) throws IOException {
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new Damaged("a checkpoint part ends early");
        }
        return bytes;
    }

    private void verify(long id, Part part) throws IOException {
        CRC32C crc = new CRC32C();
        long size;
        try (InputStream in = new CheckedInputStream(store.read(path(id, part.file()), 0), crc)) {
            size = in.transferTo(OutputStream.nullOutputStream());
        } catch (NoSuchFileException e) {
            throw new Damaged("the state of `" + part.node() + "` is missing");
        }
        if (size != part.size() || (int) crc.getValue() != part.crc()) {
            throw new Damaged("the state of `" + part.node() + "` fails the checksum");
        }
    }

    private boolean everCommitted() throws IOException {
        try {
            store.size(StateFolder.EVER_COMMITTED);
            return true;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /** Newest first. */
    private List<Long> ids() throws IOException {
        return store.numbers(StateFolder.CHECKPOINTS).stream()
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    private static String folder(long id) {
        return StateFolder.CHECKPOINTS + "/" + id;
    }

    private static String path(long id, String file) {
        return folder(id) + "/" + file;
    }
}
