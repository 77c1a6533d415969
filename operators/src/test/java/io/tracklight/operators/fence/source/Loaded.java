package io.tracklight.operators.fence.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.model.Binder;
import io.tracklight.model.Diagnostic;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.node.FolderContext;
import io.tracklight.node.Unplannable;
import io.tracklight.testkit.Planned;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;

/** What came of loading a file. Keys are written with single quotes, each after a comma. */
record Loaded(Planned<FenceSet> outcome) {
    static Loaded of(Path file) {
        return of(file, "", "");
    }

    static Loaded of(Path file, String sourceKeys, String nodeKeys) {
        return of(file, sourceKeys, nodeKeys, 4326);
    }

    static Loaded of(Path file, String sourceKeys, String nodeKeys, int epsg, String... attributes) {
        String name = file.getFileName().toString();
        String type = name.substring(name.lastIndexOf('.') + 1).replace("zip", "shapefile");
        String json = "{'connection':{'type':'%s','info':[{'server':'%s'%s}]}%s}"
                .formatted(type, name, sourceKeys, nodeKeys)
                .replace('\'', '"');
        Diagnostics diagnostics = new Diagnostics();
        Settings node = new Binder(diagnostics).bind(json, FenceLoader.KEYS).orElseThrow();
        Optional<FenceSet> fences = Optional.empty();
        try {
            var context = new FolderContext("node", file.getParent(), Duration.ofSeconds(5), diagnostics);
            fences = Optional.of(FenceLoader.load(
                    node, epsg, Stream.of(attributes).map(Text::of).toList(), context));
        } catch (Unplannable e) {
            assertThat(diagnostics.errorCount()).isPositive();
        }
        return new Loaded(new Planned<>(fences, diagnostics.all()));
    }

    List<Fence> fences() {
        return outcome.plan().fences();
    }

    List<String> ids() {
        return fences().stream().map(Fence::id).toList();
    }

    /** The IDs of the fences that hold the position. */
    List<String> at(double x, double y) {
        return fences().stream()
                .filter(fence -> SimplePointInAreaLocator.isContained(new Coordinate(x, y), fence.shape()))
                .map(Fence::id)
                .toList();
    }

    List<String> warnings() {
        return outcome.warnings();
    }

    /** The one error, with its hint. */
    String error() {
        Diagnostic error = outcome.error();
        return error.message() + "; " + error.hint();
    }
}
