package io.tracklight.cli.storm;

import java.util.HashMap;
import java.util.Map;
import org.apache.storm.utils.Utils;

/** Storm's process-wide settings. Storm reads them once, when its {@code Utils} class is first used. */
final class StormDefaults {
    private static final Map<String, Object> SETTINGS;

    static {
        System.setProperty("storm.conf.file", "io/tracklight/cli/storm/in-process.yaml");
        Utils.setInstance(new WithoutNameLookup());
        SETTINGS = Utils.readStormConfig();
    }

    private StormDefaults() {}

    /** Calling this initializes the class, which does the work once. */
    static void install() {}

    static Map<String, Object> with(Map<String, Object> config) {
        Map<String, Object> merged = new HashMap<>(SETTINGS);
        merged.putAll(config);
        return merged;
    }

    /** Storm asks DNS for the machine's name, only to label metrics; that takes seconds where DNS does not answer. */
    private static final class WithoutNameLookup extends Utils {
        @Override
        protected String localHostnameImpl() {
            return "localhost";
        }
    }
}
