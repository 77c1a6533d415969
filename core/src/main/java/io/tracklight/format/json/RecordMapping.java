package io.tracklight.format.json;

import io.tracklight.format.Problem;
import io.tracklight.format.Values;
import org.jspecify.annotations.Nullable;

/** Takes the fields out of the object that a {@link JsonScanner} has just passed over. */
public interface RecordMapping {
    /** Sets every field at that row, or says why not. */
    @Nullable
    Problem read(Values values, int row);
}
