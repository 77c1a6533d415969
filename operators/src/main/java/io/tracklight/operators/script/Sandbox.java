package io.tracklight.operators.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tracklight.data.Bytes;
import io.tracklight.data.Field;
import io.tracklight.data.Hash;
import io.tracklight.data.ValueCodec;
import io.tracklight.node.Causes;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Callable;
import org.mozilla.javascript.Constructable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.NativeObject;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.TopLevel;
import org.mozilla.javascript.Undefined;

/** Runs a script on one record after another, with nothing but sealed built-in objects in reach. For one thread. */
final class Sandbox {
    private static final int DEEPEST_CALLS = 2000;
    private static final int LONGEST_ANSWER = 1 << 20;
    private static final ContextFactory CONTEXTS = new ContextFactory();

    private final Assignment assignment;
    private final TimeZone zone;
    private final Set<String> knownNames;
    private final ScriptableObject globals;
    private final Constructable dates;
    private final Script script;

    private long seed;

    Sandbox(Assignment assignment) throws IOException {
        this.assignment = assignment;
        zone = TimeZone.getTimeZone(ZoneId.of(assignment.zone()));
        knownNames = Stream.concat(assignment.inputs().stream(), assignment.outputs().stream())
                .map(Field::name)
                .collect(Collectors.toSet());
        try (Context rhino = enter();
                InputStream lockdown = requireNonNull(Sandbox.class.getResourceAsStream("lockdown.js"))) {
            globals = rhino.initSafeStandardObjects(new TopLevel(), false);
            dates = (Constructable) ScriptableObject.getProperty(globals, "Date");
            Callable lock = (Callable)
                    rhino.evaluateString(globals, new String(lockdown.readAllBytes(), UTF_8), "lockdown", 1, null);
            lock.call(rhino, globals, globals, new Object[] {
                globals,
                new LambdaFunction(globals, "random", 0, (cx, scope, self, none) -> random()),
                new LambdaFunction(globals, "seal", 1, (cx, scope, self, one) -> seal(one[0]))
            });
            script = compile(rhino, assignment.script());
        }
    }

    /** A new context, which remembers nothing, not even the last match of a regular expression. */
    static Context enter() {
        Context rhino = CONTEXTS.enterContext();
        rhino.setLanguageVersion(Context.VERSION_ECMASCRIPT);
        rhino.setInterpretedMode(true);
        rhino.setMaximumInterpreterStackDepth(DEEPEST_CALLS);
        rhino.setLocale(Locale.US);
        rhino.setClassShutter(name -> false);
        return rhino;
    }

    static Script compile(Context rhino, String body) {
        String source = "'use strict'; (function (record) {" + body + "\n})";
        return rhino.compileString(Declarations.mended(source, rhino), "script", 1, null);
    }

    /** Unlike Object.freeze, this lets the objects that inherit a property have their own. */
    private static Object seal(Object builtIn) {
        ((ScriptableObject) builtIn).sealObject();
        return builtIn;
    }

    private double random() {
        seed = Hash.combine(seed, 1);
        return (double) (seed >>> 11) * 0x1p-53;
    }

    /** The answer for one record; see {@link Frames}. */
    Bytes run(long recordSeed, @Nullable Object[] values) {
        seed = recordSeed;
        try (Context rhino = enter()) {
            rhino.setTimeZone(zone);
            ScriptValues convert = new ScriptValues(rhino, globals, dates);
            Object[] record = {convert.record(assignment.inputs(), values)};
            // A new function each time, so that nothing can be kept on it.
            Callable function = (Callable) script.exec(rhino, globals, globals);
            return answer(function.call(rhino, globals, Undefined.SCRIPTABLE_UNDEFINED, record));
        } catch (ScriptValues.Misfit e) {
            return Frames.rejection("the script's result does not fit `outputFields`", Causes.of(e));
        } catch (RhinoException e) {
            return Frames.rejection("the script failed", "line " + e.lineNumber() + ": " + e.details());
        } catch (OutOfMemoryError e) {
            return Frames.rejection("the script ran out of memory", "see `memoryLimit`");
        } catch (RuntimeException | StackOverflowError e) {
            return Frames.rejection("the script failed", Causes.of(e));
        }
    }

    private Bytes answer(@Nullable Object result) {
        Bytes answer = new Bytes(64);
        answer.append(result == null ? Frames.DROPPED : Frames.MAPPED);
        if (result == null) {
            return answer;
        }
        if (!(result instanceof NativeObject fields)) {
            throw new ScriptValues.Misfit("it must return an object, or null to drop the record");
        }
        for (Object name : fields.getIds()) {
            if (!knownNames.contains(name.toString())) {
                throw new ScriptValues.Misfit("`" + name + "` is not declared");
            }
        }
        for (Field field : assignment.outputs()) {
            Object value = ScriptValues.member(fields, field.name());
            answer.append((byte) (value == Scriptable.NOT_FOUND ? 0 : 1));
            if (value != Scriptable.NOT_FOUND) {
                ValueCodec.write(ScriptValues.toField(field, value), answer);
            }
        }
        if (answer.size() > LONGEST_ANSWER) {
            throw new ScriptValues.Misfit("it is over 1 MB");
        }
        return answer;
    }
}
