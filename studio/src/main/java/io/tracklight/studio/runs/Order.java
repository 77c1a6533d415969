package io.tracklight.studio.runs;

import io.tracklight.node.StudioLink;
import io.tracklight.studio.web.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user asks to have started.
 *
 * @param nimbus where to submit it; null for a local run
 * @param studio this studio's address as the workers of that cluster reach it; null for the one on this machine
 */
record Order(
        @Nullable String model,
        boolean once,
        boolean fresh,
        @Nullable Map<String, String> variables,
        @Nullable String nimbus,
        boolean replace,
        @Nullable String checkpointDir,
        @Nullable String bind,
        @Nullable String studio) {

    boolean submits() {
        return nimbus != null;
    }

    /** Each value is joined to its option, so that none can pass for another option. */
    List<String> arguments() {
        List<String> arguments = new ArrayList<>();
        if (nimbus != null) {
            arguments.addAll(List.of("submit", "--nimbus=" + nimbus));
            add(arguments, replace, "--replace");
        } else {
            arguments.addAll(List.of("run", "--attached"));
            add(arguments, once, "--once");
        }
        add(arguments, fresh, "--fresh");
        add(arguments, checkpointDir != null && !checkpointDir.isBlank(), "--checkpoint-dir=" + checkpointDir);
        add(arguments, bind != null && !bind.isBlank(), "--bind=" + bind);
        if (arguments.stream().anyMatch(argument -> argument.indexOf('\0') >= 0)) {
            throw new Refusal(400, "An option holds a null character.");
        }
        return arguments;
    }

    /** The variables, which may hold secrets and so are no arguments. */
    Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>();
        if (variables != null) {
            variables.forEach((name, value) -> {
                if (value == null || name.contains("=") || (name + value).indexOf('\0') >= 0) {
                    throw new Refusal(400, "A variable needs a name with no `=`, a value, and no null character.");
                }
                environment.put(StudioLink.SET_PREFIX + name, value);
            });
        }
        return environment;
    }

    private static void add(List<String> arguments, boolean wanted, String argument) {
        if (wanted) {
            arguments.add(argument);
        }
    }

    /** The variables may hold secrets. */
    @Override
    public String toString() {
        return "an order for " + model;
    }
}
