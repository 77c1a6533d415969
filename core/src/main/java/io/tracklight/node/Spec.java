package io.tracklight.node;

import io.tracklight.model.Key;
import java.util.List;

/**
 * The one declaration of a node or formatter. Parsing, checks, {@code nodes}, {@code schema} and the reference docs
 * all come from it.
 *
 * @param name the last part of {@code className}
 * @param iServerPackage {@code receiver}, {@code filter}, {@code map}, {@code sender} or {@code formatter}
 * @param summary one line
 * @param help Markdown: behaviour, what the node needs of its input, the fields it puts out, its limits
 * @param keys its own; the compiler adds those that every node has
 */
public record Spec(String name, String iServerPackage, String summary, String help, List<Key<?>> keys) {
    public Spec {
        keys = List.copyOf(keys);
    }

    public String className() {
        return "com.supermap.bdt.streaming." + iServerPackage + "." + name;
    }
}
