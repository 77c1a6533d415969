package io.tracklight.operators.fence.source;

import static io.tracklight.operators.fence.source.SourceKeys.INFO;
import static io.tracklight.operators.fence.source.SourceKeys.SERVER;
import static io.tracklight.operators.fence.source.SourceKeys.TYPE;

import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.Causes;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Unplannable;
import io.tracklight.operators.crs.Crs;
import io.tracklight.operators.crs.CrsRange;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Loads the fences that a node's keys name. */
public final class FenceLoader {
    public static final Key<Settings> CONNECTION = Key.optional(
            "connection",
            SourceKeys.CONNECTION,
            "Where the fences are. They are transformed to the stream's CRS, and an invalid polygon is repaired, with a"
                    + " warning.");
    public static final Key<Text> FENCE_ID = Key.optional(
            "fenceID",
            ValueType.NAME,
            "The attribute that identifies a fence, in any case; features of one dataset with one ID are one fence."
                    + " Default: `SmID`, which is the record number from 1 where there is no such attribute. `id` falls"
                    + " back on a GeoJSON or KML feature's own.");
    public static final Key<Text> FENCE_NAME =
            Key.optional("fenceName", ValueType.NAME, "The attribute that names a fence, in any case.");
    static final Key<Double> RADIUS = Key.optional(
            "radius",
            ValueType.NUMBER,
            "In metres. It makes a circle of each point among the fences, and a corridor of each line.");
    static final Key<Text> RADIUS_ATTRIBUTE = Key.optional(
            "radiusAttribute", ValueType.NAME, "The attribute with a fence's own radius, which outranks `radius`.");

    /** For the spec of a node that loads fences. */
    public static final List<Key<?>> KEYS =
            List.of(CONNECTION, FENCE_ID, FENCE_NAME, RADIUS, RADIUS_ATTRIBUTE, SourceKeys.ANTIMERIDIAN);

    private record Dataset(FenceFile file, Layer layer) {}

    private FenceLoader() {}

    /** The fences without attributes. Problems are reported to the context, and an error ends the planning. */
    public static FenceSet load(Settings node, int streamEpsg, PlanContext context) {
        return load(node, streamEpsg, List.of(), context);
    }

    /** As {@link #load(Settings, int, PlanContext)}, and keeps those attributes, which every dataset must have. */
    public static FenceSet load(Settings node, int streamEpsg, List<Text> attributes, PlanContext context) {
        return load(
                node, streamEpsg, attributes, context, item -> new Origin.File(context.packedFile(item.get(SERVER))));
    }

    /** The items of {@code connection.info}. */
    static List<Settings> items(Settings node, PlanContext context) {
        Settings connection = node.get(CONNECTION);
        if (connection.get(INFO).isEmpty()) {
            throw context.refuse(connection.span(INFO), "`info` names no fence file", "add `{\"server\": \"FILE\"}`");
        }
        return connection.get(INFO);
    }

    /** Reads each item from where {@code places} says. */
    static FenceSet load(
            Settings node,
            int streamEpsg,
            List<Text> attributes,
            PlanContext context,
            Function<Settings, Origin> places) {
        Settings connection = node.get(CONNECTION);
        List<Settings> items = items(node, context);
        CrsRange.of(streamEpsg, node.span(), context);
        Text id = node.find(FENCE_ID)
                .filter(name -> !name.value().isEmpty())
                .orElse(new Text(Attribute.RECORD_NUMBER, node.span(), new int[0]));
        Text name =
                node.find(FENCE_NAME).filter(text -> !text.value().isEmpty()).orElse(null);
        FenceCollector fences = new FenceCollector(
                id, name, attributes, node.find(RADIUS_ATTRIBUTE).orElse(null), Crs.ofEpsg(streamEpsg));

        // A bad file does not stop the others from being checked.
        int errors = context.diagnostics().errorCount();
        List<Dataset> datasets = new ArrayList<>();
        for (Settings item : items) {
            reporting(() -> {
                List<Settings> scopes = List.of(item, connection, node);
                FenceFile file = new FenceFile(places.apply(item), scopes, fences.wanted(), context);
                read(file, connection.get(TYPE)).forEach(layer -> datasets.add(new Dataset(file, layer)));
            });
        }
        Set<String> names = new HashSet<>();
        for (Dataset dataset : datasets) {
            reporting(() -> {
                String layer = dataset.layer.name();
                if (!names.add(layer)) {
                    throw dataset.file.refuse(
                            "two datasets are called `" + layer + "`, so their fences would share IDs",
                            "list each once; `datasetNames` gives a file with only one dataset another name");
                }
                fences.add(dataset.layer, dataset.file, datasets.size() > 1 ? layer + ":" : "");
            });
        }
        if (context.diagnostics().errorCount() > errors) {
            throw new Unplannable();
        }
        return fences.finish();
    }

    private static void reporting(Runnable step) {
        try {
            step.run();
        } catch (Unplannable reported) {
            // The diagnostics have it, and the load ends after the last step.
        }
    }

    static List<Layer> read(FenceFile file, FileKind declared) {
        // The extension wins, so that --map-path can put another kind of file in a model's place.
        FileKind kind = declared.isServer()
                ? declared
                : FileKind.ofExtension(file.extension()).orElse(declared);
        if (kind != declared && !(kind == FileKind.UDBX && declared == FileKind.UDB)) {
            file.warn(
                    "`" + file.name() + "` is read as `" + kind.word() + "`, although `type` is `" + declared.word()
                            + "`",
                    "set `type` to `" + kind.word() + "`");
        }
        String cannot = "cannot read `" + file.name() + "`: ";
        try {
            return kind.read(file);
        } catch (FenceFileException e) {
            throw file.refuse(cannot + e.getMessage(), e.hint());
        } catch (CharacterCodingException e) {
            throw file.refuse(cannot + "its text is not valid " + file.charset(), FenceFileException.SET_CHARSET);
        } catch (BufferUnderflowException e) {
            throw file.refuse(cannot + "a record ends too soon", FenceFileException.DAMAGED);
        } catch (IOException e) {
            throw file.refuse(cannot + Causes.of(e), "check that the file can be read, and is of this `type`");
        }
    }
}
