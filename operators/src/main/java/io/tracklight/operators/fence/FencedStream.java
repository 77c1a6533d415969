package io.tracklight.operators.fence;

import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.node.Fencing;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Routing;
import io.tracklight.operators.crs.CrsRange;
import io.tracklight.operators.fence.source.Fence;
import io.tracklight.operators.fence.source.FenceLoader;
import io.tracklight.operators.fence.source.FenceSet;
import io.tracklight.operators.fence.source.LiveSource;
import io.tracklight.operators.fence.source.WrittenFences;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node's input with its fences, and the ways in which they can change. All its tasks in a worker share it. */
final class FencedStream {
    static final List<Key<?>> KEYS = Stream.concat(
                    FenceLoader.KEYS.stream(),
                    Stream.of(
                            WrittenFences.FENCES,
                            LiveSource.RELOAD_EVERY,
                            FenceEdits.KEY,
                            FenceAttributes.KEY,
                            Pairing.KEY))
            .toList();

    /**
     * The fences that a revision makes.
     *
     * @param needless the IDs whose removal it need not remember, as nothing beneath has them
     */
    record Revised(long hash, Fences fences, Set<String> needless) {}

    private final Schema schema;
    private final CrsRange range;
    private final FenceAttributes attributes;
    private final FenceSet atStart;
    private final List<Fence> written;
    private final @Nullable Pairing pairing;
    private final @Nullable FenceEdits edits;
    private final @Nullable String reloader;
    private final RecordNumbers recordNumbers;
    private final Lazy<Revised> unrevised;
    private @Nullable Revised latest;
    private volatile @Nullable Revised lastAskedFor;

    /** Problems are reported to the context, and an error ends the planning. */
    FencedStream(Settings settings, Schema input, FenceAttributes attributes, PlanContext context) {
        requireInputs(settings, input, context);
        schema = input;
        this.attributes = attributes;
        range = CrsRange.of(input.epsg(), settings.span(), context);
        atStart = settings.has(FenceLoader.CONNECTION) && !LiveSource.isRemote(settings, context)
                ? FenceLoader.load(settings, input.epsg(), attributes.names(), context)
                : FenceSet.EMPTY;
        written = WrittenFences.of(settings, input.epsg(), attributes.names(), context);
        attributes.misfit(atStart.fences()).or(() -> attributes.misfit(written)).ifPresent(misfit -> {
            throw context.refuse(settings.span(FenceAttributes.KEY), misfit, "correct the fence, or the `nType`");
        });
        pairing = Pairing.plan(settings, input, attributes, context).orElse(null);
        edits = FenceEdits.plan(settings, input.epsg(), attributes, context).orElse(null);
        reloader = LiveSource.plan(settings, input.epsg(), attributes.names(), context)
                .map(source ->
                        context.addReceiver("-fences", FenceReloader.SPEC, FenceReloader.plan(source, attributes)))
                .orElse(null);
        // Where the source is reloaded, the reloader keeps this guard.
        recordNumbers = new RecordNumbers(reloader == null ? atStart : FenceSet.EMPTY);
        unrevised = new Lazy<>(() -> build(Revision.NONE));
    }

    private static void requireInputs(Settings settings, Schema input, PlanContext context) {
        if (!input.hasPosition()) {
            context.diagnostics()
                    .error(
                            settings.span(),
                            "a geofence needs a position, and the records that reach it have none",
                            "name the coordinates with `xFieldName` and `yFieldName` in the receiver's `metadata`,"
                                    + " and give it a `featureType` other than `TABULAR`");
        }
        if (Stream.of(FenceLoader.CONNECTION, WrittenFences.FENCES, FenceEdits.KEY)
                .noneMatch(settings::has)) {
            throw context.refuse(
                    settings.span(),
                    "this node has no fences",
                    "name their source in `connection`, write them in `fences`, or stream them through `fenceInput`");
        } else if (settings.has(LiveSource.RELOAD_EVERY) && !settings.has(FenceLoader.CONNECTION)) {
            throw context.refuse(
                    settings.span(LiveSource.RELOAD_EVERY),
                    "there is no `connection` to reload",
                    "remove `reloadEvery`");
        }
    }

    Schema schema() {
        return schema;
    }

    CrsRange range() {
        return range;
    }

    RecordNumbers recordNumbers() {
        return recordNumbers;
    }

    @Nullable
    Pairing pairing() {
        return pairing;
    }

    /** Null unless fences are edited through an input. */
    @Nullable
    FenceEdits edits() {
        return edits;
    }

    boolean reloads() {
        return reloader != null;
    }

    /** Whether the fences can change while the model runs. */
    boolean isLive() {
        return reloader != null || edits != null;
    }

    Routing routing() {
        Set<String> inputs = new HashSet<>();
        if (reloader != null) {
            inputs.add(reloader);
        }
        if (edits != null) {
            inputs.add(edits.input());
        }
        return new Routing(List.of(), UnaryOperator.identity(), Set.copyOf(inputs));
    }

    /** Edits outrank written fences, and those the source's. All tasks ask for the same revision, and share the result. */
    synchronized Revised revise(Revision revision) {
        long hash = revision.hash();
        if (hash == Revision.NONE.hash()) {
            lastAskedFor = null;
            return unrevised.get();
        } else if (latest == null || latest.hash() != hash) {
            latest = build(revision);
        }
        lastAskedFor = latest;
        return latest;
    }

    Fencing fencing(Fencing.@Nullable Events events) {
        return new Fencing(
                schema.epsg(),
                () -> Objects.requireNonNullElseGet(lastAskedFor, unrevised::get)
                        .fences()
                        .all(),
                events);
    }

    private Revised build(Revision revision) {
        Map<String, Fence> above = new HashMap<>();
        written.forEach(fence -> above.put(fence.id(), fence));
        Set<String> needless = new HashSet<>();
        revision.edits().forEach((id, edit) -> {
            List<Fence> edited = FenceCodec.decode(edit);
            if (!edited.isEmpty()) {
                above.put(id, edited.get(0));
            } else if (above.remove(id) == null) {
                needless.add(id);
            }
        });
        List<Fence> all = new ArrayList<>(above.values());
        for (Fence fence : revision.loaded().length > 0 ? FenceCodec.decode(revision.loaded()) : atStart.fences()) {
            needless.remove(fence.id());
            if (!above.containsKey(fence.id()) && !revision.edits().containsKey(fence.id())) {
                all.add(fence);
            }
        }
        // Those of the source are in order already, which makes this a merge.
        all.sort(Comparator.comparing(Fence::id));
        return new Revised(revision.hash(), Fences.of(all, attributes), needless);
    }
}
