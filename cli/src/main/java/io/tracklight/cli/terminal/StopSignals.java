package io.tracklight.cli.terminal;

import java.lang.reflect.Proxy;
import java.util.List;

/** Takes over Ctrl-C and SIGTERM. A shutdown hook would not do: it never hears of a second Ctrl-C. */
public final class StopSignals {
    private StopSignals() {}

    /** Runs the action on a new thread for each signal, which then no longer ends the JVM. */
    public static void handle(Runnable action) {
        // By reflection, since javac warns of sun.misc.Signal, which the JDK exports for this use, beyond suppressing.
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            Object handler = Proxy.newProxyInstance(
                    StopSignals.class.getClassLoader(), new Class<?>[] {handlerType}, (proxy, method, arguments) -> {
                        action.run();
                        return null;
                    });
            for (String name : List.of("INT", "TERM")) {
                signal.getMethod("handle", signal, handlerType)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("this JVM does not let Ctrl-C be handled", e);
        }
    }
}
