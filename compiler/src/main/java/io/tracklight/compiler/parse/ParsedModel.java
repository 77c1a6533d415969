package io.tracklight.compiler.parse;

import io.tracklight.compiler.ModelText;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import java.util.List;
import java.util.Map;

/**
 * One model, as far as it could be read.
 *
 * @param spark the sound keys of {@code sparkParameter}, with defaults for the rest
 * @param tracklight the same for {@code tracklight}
 * @param settingsFolders the folder of each settings file, by its name in spans
 */
public record ParsedModel(
        ModelText source,
        Settings spark,
        Settings tracklight,
        List<ParsedNode> nodes,
        Map<String, String> settingsFolders) {
    /** Where a relative path starts: at the folder of the file that it is written in. */
    public String folderOf(Text path) {
        return settingsFolders.getOrDefault(path.span().file(), source.folder());
    }
}
