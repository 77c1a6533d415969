package io.tracklight.operators.fence;

import io.tracklight.data.Keys;
import io.tracklight.data.TextColumn;
import io.tracklight.operators.fence.source.Fence;
import io.tracklight.operators.fence.source.FenceSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The IDs and names of fences by number, as columns to select from. The fences in force come first, in the order of
 * their IDs. Then come those that are gone but that objects have yet to leave, and last a row of nulls for no fence.
 */
final class FenceCatalog {
    /** How records and stored state refer to a fence. */
    record Label(String id, @Nullable String name) {}

    private final TextColumn ids;
    private final TextColumn names;
    private final long[] idHashes;
    private final int inForce;

    private FenceCatalog(List<Label> labels, int inForce) {
        this.inForce = inForce;
        int none = labels.size();
        TextColumn.Builder idColumn = new TextColumn.Builder(none + 1);
        TextColumn.Builder nameColumn = new TextColumn.Builder(none + 1);
        for (int fence = 0; fence < none; fence++) {
            idColumn.setValue(fence, labels.get(fence).id());
            nameColumn.setValue(fence, labels.get(fence).name());
        }
        idColumn.setNull(none);
        nameColumn.setNull(none);
        ids = idColumn.build(none + 1);
        names = nameColumn.build(none + 1);
        idHashes = new long[none + 1];
        Arrays.setAll(idHashes, fence -> Keys.hash(ids, fence));
    }

    static FenceCatalog of(FenceSet set) {
        List<Label> labels = new ArrayList<>();
        for (Fence fence : set.fences()) {
            labels.add(new Label(fence.id(), fence.name()));
        }
        return new FenceCatalog(labels, labels.size());
    }

    /** With more fences that are gone, numbered on from {@link #size()}. */
    FenceCatalog withGone(List<Label> gone) {
        if (gone.isEmpty()) {
            return this;
        }
        List<Label> labels = new ArrayList<>();
        for (int fence = 0; fence < size(); fence++) {
            labels.add(label(fence));
        }
        labels.addAll(gone);
        return new FenceCatalog(labels, inForce);
    }

    int size() {
        return ids.size() - 1;
    }

    /** The row for a record that is of no fence. */
    int none() {
        return size();
    }

    boolean isGone(int fence) {
        return fence >= inForce;
    }

    Label label(int fence) {
        return new Label(String.valueOf(ids.get(fence)), names.get(fence));
    }

    TextColumn ids() {
        return ids;
    }

    TextColumn names() {
        return names;
    }

    long idHash(int fence) {
        return idHashes[fence];
    }
}
