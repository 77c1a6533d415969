package io.tracklight.operators.fence;

import io.tracklight.data.Column;
import io.tracklight.data.Keys;
import io.tracklight.data.TextColumn;
import io.tracklight.operators.fence.source.Fence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The IDs, names and attributes of fences by number, as columns to select from. The numbers follow the IDs. Beside the
 * fences in force there may be some that are gone but that objects have yet to leave. Last comes a row of nulls for no
 * fence.
 */
final class FenceCatalog {
    /** How records and stored state refer to a fence. */
    record Label(String id, @Nullable String name, Map<String, Object> attributes) {
        static final Comparator<Label> BY_ID = Comparator.comparing(Label::id);

        static Label of(Fence fence) {
            return new Label(fence.id(), fence.name(), fence.attributes());
        }
    }

    private final List<Label> labels = new ArrayList<>();
    private final FenceAttributes declared;
    private final TextColumn ids;
    private final TextColumn names;
    private final Column[] attributes;
    private final long[] idHashes;
    private final int[] ofShape;
    private final int[] shapeOf;

    /** Takes the fences in force in the order of their IDs, which is that of their shapes in the index. */
    private FenceCatalog(List<Label> inForce, Collection<Label> gone, FenceAttributes declared) {
        this.declared = declared;
        labels.addAll(inForce);
        labels.addAll(gone);
        labels.sort(Label.BY_ID);
        ofShape = new int[inForce.size()];
        shapeOf = new int[labels.size()];
        int shape = 0;
        for (int fence = 0; fence < labels.size(); fence++) {
            shapeOf[fence] = -1;
            if (shape < ofShape.length
                    && labels.get(fence).id().equals(inForce.get(shape).id())) {
                shapeOf[fence] = shape;
                ofShape[shape++] = fence;
            }
        }
        ids = texts(Label::id);
        names = texts(Label::name);
        attributes = new Column[declared.all().size()];
        Arrays.setAll(attributes, attribute -> declared.column(attribute, labels));
        idHashes = new long[labels.size() + 1];
        Arrays.setAll(idHashes, fence -> Keys.hash(ids, fence));
    }

    private TextColumn texts(Function<Label, @Nullable String> text) {
        TextColumn.Builder column = new TextColumn.Builder(none() + 1);
        for (int fence = 0; fence < none(); fence++) {
            column.setValue(fence, text.apply(labels.get(fence)));
        }
        column.setNull(none());
        return column.build(none() + 1);
    }

    static FenceCatalog of(List<Fence> fences, FenceAttributes attributes) {
        return new FenceCatalog(fences.stream().map(Label::of).toList(), List.of(), attributes);
    }

    /** Adds to a catalog of fences in force those among the labels that it lacks, as gone. */
    FenceCatalog including(Collection<Label> needed) {
        Set<Label> gone = new TreeSet<>(Label.BY_ID);
        needed.stream().filter(label -> numberOf(label) < 0).forEach(gone::add);
        return gone.isEmpty() ? this : new FenceCatalog(labels, gone, declared);
    }

    /** The number of the fence with that label's ID; negative if there is none. */
    int numberOf(Label label) {
        return Collections.binarySearch(labels, label, Label.BY_ID);
    }

    /** The row for a record that is of no fence, which is also how many fences there are. */
    int none() {
        return labels.size();
    }

    /** The number here of a fence that the index has found. */
    int ofShape(int shape) {
        return ofShape.length == shapeOf.length ? shape : ofShape[shape];
    }

    /** The fence's number in the index; -1 if it is gone. */
    int shapeOf(int fence) {
        return ofShape.length == shapeOf.length ? fence : shapeOf[fence];
    }

    Label label(int fence) {
        return labels.get(fence);
    }

    TextColumn ids() {
        return ids;
    }

    TextColumn names() {
        return names;
    }

    /** By its place in {@link FenceAttributes#all}. */
    Column attribute(int attribute) {
        return attributes[attribute];
    }

    long idHash(int fence) {
        return idHashes[fence];
    }
}
