package io.tracklight.node;

import io.tracklight.data.Schema;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Span;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** What a node may ask while it is planned. */
public interface PlanContext {
    String nodeName();

    Diagnostics diagnostics();

    /** {@code sparkParameter.interval}: the default polling period. */
    Duration interval();

    /** The address to listen on where the model gives none or {@code --bind} overrides it, else the model's. */
    String bindAddress(Optional<String> inModel);

    /**
     * A file or folder that is read or written while the model runs. Applies {@code --map-path} and starts relative
     * paths at the model's folder. A path that cannot be meant for this machine is reported, and ends the planning.
     */
    Path livePath(Text path);

    /**
     * A file that is read once at the start and travels with the model, together with the files beside it that differ
     * only in their extension. A missing one is reported, and ends the planning.
     */
    Path packedFile(Text path);

    /** Reports an error, and returns the exception that ends the planning. */
    default Unplannable refuse(Span span, String message, String hint) {
        diagnostics().error(span, message, hint);
        return new Unplannable();
    }

    /** The column of a field that the model names. An unknown one is reported, and ends the planning. */
    default int column(Schema schema, Text name) {
        int column = schema.indexOf(name.value());
        if (column < 0) {
            throw refuse(
                    name.span(),
                    "unknown field `" + name + "`",
                    Spelling.hint(name.value(), schema.visibleNames(), "fields"));
        }
        return column;
    }
}
