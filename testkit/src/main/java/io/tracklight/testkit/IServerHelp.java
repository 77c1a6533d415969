package io.tracklight.testkit;

import io.tracklight.node.Internal;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The node examples in iServer's help, with its three JSON typos mended. */
@Internal
public final class IServerHelp {
    /** The {@code reader} and {@code metadata} of CSV lines that have every field which the examples name. */
    public static final String READING = """
            "reader": {"className": "CSVFormatter"}, "metadata": {"idFieldName": "ID", "fieldInfos": [
              {"name": "ID", "source": "0", "nType": "INT32"}, {"name": "X", "source": "1", "nType": "DOUBLE"},
              {"name": "Y", "source": "2", "nType": "DOUBLE"}, {"name": "F1", "source": "3", "nType": "TEXT"},
              {"name": "F2", "source": "4", "nType": "TEXT"}, {"name": "Fcal", "source": "5", "nType": "DOUBLE"}]},""";

    /** An object with at most objects two deep inside it. */
    private static final Pattern OBJECT = Pattern.compile("\\{(?:[^{}]++|\\{(?:[^{}]++|\\{[^{}]*+})*+})*+}");

    private static final Pattern CLASS = Pattern.compile("streaming\\.(receiver|map|sender)\\.(\\w+)");

    /**
     * One node, without its edges. A receiver that has no format gets {@link #READING}.
     *
     * @param family {@code receiver}, {@code map} or {@code sender}
     */
    public record Example(String family, String type, String json) {}

    private IServerHelp() {}

    public static List<Example> examples() throws IOException {
        String help = Files.readString(SharedData.path("sources/iserver-streaming-model.txt"))
                .replace('\u00A0', ' ')
                .replace(": Fcal,", ": \"Fcal\",")
                .replace("F1 and F2,", "F1 and F2\",")
                .replace("\"ES sender", "\"ES sender\",");
        return OBJECT.matcher(help)
                .results()
                .map(MatchResult::group)
                .flatMap(node -> CLASS.matcher(node).results().limit(1).map(name -> example(name, node)))
                .toList();
    }

    private static Example example(MatchResult name, String node) {
        String json = node.replaceAll("\"(prevNodes|nextNodes)\" *: *\\[[^]]*],", "");
        boolean lacksFormat = name.group(1).equals("receiver") && !json.contains("\"reader\"");
        return new Example(name.group(1), name.group(2), lacksFormat ? "{" + READING + json.substring(1) : json);
    }
}
