package io.tracklight.studio.editor;

import io.tracklight.compiler.ModelCompiler;
import io.tracklight.compiler.ModelText;
import io.tracklight.compiler.Sketch;
import io.tracklight.compiler.parse.ModelKeys;
import io.tracklight.model.Diagnostic;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Json;
import io.tracklight.model.JsonReader;
import io.tracklight.model.Key;
import io.tracklight.model.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model as it stands in the editor, compiled as far as it goes. */
final class Draft {
    private static final Pattern MISSING_KEY = Pattern.compile(" needs the key `([^`]+)`$");

    /**
     * A value in the model.
     *
     * @param node the key in {@code nodeDic} of the node that holds it; null for the model's own keys
     * @param path keys as they are written, and positions in lists, from that node or else from the top
     */
    record Place(@Nullable String node, List<Object> path) {}

    private final ModelText source;
    private final Sketch sketch;
    private final @Nullable Json root;

    Draft(ModelText source, Predicate<Path> mayOpen) {
        this.source = source;
        sketch = ModelCompiler.sketch(source, mayOpen);
        root = JsonReader.read(source.file(), source.text(), new Diagnostics()).orElse(null);
    }

    Sketch sketch() {
        return sketch;
    }

    /** False for a span in a settings file. */
    boolean holds(Span span) {
        return span.file().equals(source.file());
    }

    /** What a diagnostic is about. For a missing key, that is where the key belongs. */
    Place placeOf(Diagnostic diagnostic) {
        Place place = placeOf(diagnostic.span());
        Matcher missing = MISSING_KEY.matcher(diagnostic.message());
        return missing.find() && holds(diagnostic.span())
                ? new Place(
                        place.node(),
                        Stream.concat(place.path().stream(), Stream.of(missing.group(1)))
                                .toList())
                : place;
    }

    Place placeOf(Span span) {
        List<Object> path = new ArrayList<>();
        for (Json at = holds(span) ? root : null; at != null; ) {
            at = enter(at, span.from(), path);
        }
        boolean inNode = path.size() >= 3 && is(path.get(0), ModelKeys.STREAM) && is(path.get(1), ModelKeys.NODES);
        return inNode ? new Place(path.get(2).toString().strip(), path.subList(3, path.size())) : new Place(null, path);
    }

    static boolean is(Object step, Key<?> key) {
        return step.toString().strip().equalsIgnoreCase(key.name());
    }

    /** Steps into the member or item at that offset; null where there is none. */
    private static @Nullable Json enter(Json json, int offset, List<Object> path) {
        if (json instanceof Json.Members object) {
            for (Json.Member member : object.members()) {
                if (member.key().span().from() <= offset
                        && offset < member.value().span().to()) {
                    path.add(member.key().value());
                    return member.value();
                }
            }
        } else if (json instanceof Json.Items list) {
            for (int i = 0; i < list.items().size(); i++) {
                Span item = list.items().get(i).span();
                if (item.from() <= offset && offset < item.to()) {
                    path.add(i);
                    return list.items().get(i);
                }
            }
        }
        return null;
    }
}
