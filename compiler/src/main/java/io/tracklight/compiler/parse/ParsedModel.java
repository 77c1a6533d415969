package io.tracklight.compiler.parse;

import io.tracklight.compiler.ModelText;
import io.tracklight.model.Settings;
import java.util.List;

/**
 * One model, as far as it could be read.
 *
 * @param spark the sound keys of {@code sparkParameter}, with defaults for the rest
 * @param tracklight the same for {@code tracklight}
 */
public record ParsedModel(ModelText source, Settings spark, Settings tracklight, List<ParsedNode> nodes) {}
