package io.tracklight.operators.fence;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.TextColumn;
import io.tracklight.keyed.IntLists;
import io.tracklight.keyed.KeyTable;
import io.tracklight.node.Stateful;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a task knows of each object: the fences it is in and, where the stream has event time, the time of its latest
 * position. An object is known by its slot. {@link StateHeader} describes the stored form.
 */
final class Whereabouts implements Stateful {
    private static final int FENCES = 0;
    /** Kept as the distance from {@link StateHeader#NEVER}, so that a new slot's 0 means never. */
    private static final int LATEST = 1;

    private final KeyTable objects;
    private final IntLists lists = new IntLists();
    private final RecordNumbers recordNumbers;
    private final boolean timed;
    private FenceCatalog catalog;

    Whereabouts(FenceCatalog catalog, RecordNumbers recordNumbers, boolean timed) {
        this.catalog = catalog;
        this.recordNumbers = recordNumbers;
        this.timed = timed;
        objects = new KeyTable(timed ? 2 : 1);
    }

    /** What the fence numbers here stand for. */
    FenceCatalog catalog() {
        return catalog;
    }

    int size() {
        return objects.size();
    }

    void find(TextColumn ids, int[] slots) {
        objects.find(ids, slots);
    }

    int add(byte[] id, int from, int length) {
        return objects.add(id, from, length);
    }

    /** The object's fences in the order of their IDs, as a list for {@link #fence} and {@link IntLists#size}. */
    long fences(int slot) {
        return objects.get(slot, FENCES);
    }

    int fence(long list, int index) {
        return lists.get(list, index);
    }

    void setFences(int slot, int[] fences, int from, int count) {
        objects.set(slot, FENCES, lists.replace(fences(slot), fences, from, count));
    }

    long latest(int slot) {
        return objects.get(slot, LATEST) + StateHeader.NEVER;
    }

    void setLatest(int slot, long micros) {
        objects.set(slot, LATEST, micros - StateHeader.NEVER);
    }

    @Override
    public void saveHeader(Bytes header) {
        BitSet occupied = new BitSet(catalog.size());
        for (int slot = objects.next(KeyTable.ABSENT); slot != KeyTable.ABSENT; slot = objects.next(slot)) {
            long list = fences(slot);
            for (int i = 0; i < IntLists.size(list); i++) {
                occupied.set(fence(list, i));
            }
        }
        Map<Integer, FenceCatalog.Label> labels = new LinkedHashMap<>();
        occupied.stream().forEach(fence -> labels.put(fence, catalog.label(fence)));
        new StateHeader(timed, labels, recordNumbers.fingerprints()).write(header);
    }

    @Override
    public void saveEntries(Entries entries) {
        objects.save(entries, (slot, value) -> {
            if (timed) {
                value.appendLong(latest(slot));
            }
            long list = fences(slot);
            value.appendVarInt(IntLists.size(list));
            for (int i = 0; i < IntLists.size(list); i++) {
                value.appendVarInt(fence(list, i));
            }
        });
    }

    @Override
    public Loader restore(BytesReader saved) {
        StateHeader header = StateHeader.read(saved);
        recordNumbers.requireSameFences(header.fingerprints());
        int[] numbers = renumber(header.fences());
        return (key, from, length, value) -> {
            int slot = add(key, from, length);
            long latest = header.readLatest(value);
            if (timed) {
                setLatest(slot, latest);
            }
            int[] fences = header.readFences(value);
            for (int i = 0; i < fences.length; i++) {
                fences[i] = numbers[fences[i]];
            }
            setFences(slot, fences, 0, fences.length);
        };
    }

    /** Today's number for each stored one, going by the ID. Fences that are gone join the catalog. */
    private int[] renumber(Map<Integer, FenceCatalog.Label> stored) {
        KeyTable byId = new KeyTable(0);
        TextColumn ids = catalog.ids();
        for (int fence = 0; fence < catalog.size(); fence++) {
            byId.add(ids.bytes(), ids.start(fence), ids.length(fence));
        }
        int[] numbers =
                new int[1 + stored.keySet().stream().max(Integer::compare).orElse(0)];
        List<FenceCatalog.Label> gone = new ArrayList<>();
        stored.forEach((number, label) -> {
            byte[] id = label.id().getBytes(UTF_8);
            numbers[number] = byId.add(id, 0, id.length);
            if (numbers[number] >= catalog.size()) {
                gone.add(label);
            }
        });
        catalog = catalog.withGone(gone);
        return numbers;
    }
}
