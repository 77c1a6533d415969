package io.tracklight.operators.script;

import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Span;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.Causes;
import io.tracklight.node.PlanContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.EvaluatorException;

/** Finds a node's script. */
final class ScriptText {
    static final Key<List<Text>> INLINE = Key.optional(
            "script",
            ValueType.listOf(ValueType.NAME),
            "The script, as one text or a list of lines. `${...}` in it is a variable of the model, so a script with"
                    + " template literals goes into `scriptFile`.");
    static final Key<Text> FILE = Key.optional(
            "scriptFile",
            ValueType.PATH,
            "A UTF-8 file of up to 1 MB in place of `script`; it travels with the model.");

    private static final int MOST_BYTES = 1 << 20;

    private ScriptText() {}

    /** The script, which is known to compile. Nothing of it has run. */
    static String checked(Settings settings, PlanContext context) {
        if (settings.has(INLINE) == settings.has(FILE)) {
            throw context.refuse(
                    settings.span(),
                    "the node needs exactly one of `script` and `scriptFile`",
                    "such as `\"script\": \"return {a: 1}\"`");
        }
        List<Text> lines = settings.find(INLINE).orElse(List.of());
        String script = settings.has(FILE)
                ? read(settings.get(FILE), context)
                : lines.stream().map(Text::value).collect(Collectors.joining("\n"));
        Syntax.check(script, lines, settings.span(settings.has(FILE) ? FILE : INLINE), context);
        return script;
    }

    private static String read(Text name, PlanContext context) {
        Path file = context.packedFile(name);
        try {
            if (Files.size(file) > MOST_BYTES) {
                throw context.refuse(name.span(), "the script is over 1 MB", "join a table with `StaticRDDJoinMapper`");
            }
            return Files.readString(file);
        } catch (IOException e) {
            throw context.refuse(name.span(), "cannot read the script: " + Causes.of(e), "save it as UTF-8");
        }
    }

    /** Apart, so that Rhino is loaded only for a model with a script. */
    private static final class Syntax {
        static void check(String script, List<Text> lines, Span whole, PlanContext context) {
            try (Context rhino = Sandbox.enter()) {
                Sandbox.compile(rhino, script);
            } catch (EvaluatorException e) {
                int line = Math.max(
                        1, Math.min(e.lineNumber(), (int) script.lines().count()));
                throw context.refuse(
                        lines.size() == script.lines().count() && line <= lines.size()
                                ? lines.get(line - 1).span()
                                : whole,
                        "line " + line + " of the script: " + e.details(),
                        "the script is the body of a function of `record`; the engine has no `class` or `import`");
            }
        }
    }
}
