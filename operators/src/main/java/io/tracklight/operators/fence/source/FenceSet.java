package io.tracklight.operators.fence.source;

import java.util.List;

/**
 * All the fences of a node.
 *
 * @param fences sorted by ID as text; no two share an ID
 * @param idsAreRecordNumbers whether reordering a file would give its fences other IDs
 */
public record FenceSet(List<Fence> fences, boolean idsAreRecordNumbers) {
    public static final FenceSet EMPTY = new FenceSet(List.of(), false);

    public FenceSet {
        fences = List.copyOf(fences);
    }
}
