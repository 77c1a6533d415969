package io.tracklight.compiler.parse;

import io.tracklight.model.Catalog;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.node.NodeType;
import io.tracklight.node.Spec;
import io.tracklight.plugin.Shipped;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Looks up a node's class, and tells apart the ways in which a name can fail to be one. */
final class NodeClasses {
    private static final String LIST_HINT = "`tracklight nodes` lists the classes";

    /** Names that iServer's help lists among the nodes or as their families, each with what stands for it. */
    private static final Map<String, String> ABSTRACT = Map.of(
            "senderbase", "Sender",
            "sender", "Sender",
            "receiver", "Receiver",
            "filter", "Filter",
            "mapper", "Mapper",
            "websockettool", "WebSocket");

    private NodeClasses() {}

    /** Empty, with an error reported, where no installed node has that name. */
    static Optional<Catalog.Entry<NodeType>> find(Text className, Diagnostics diagnostics) {
        Optional<Catalog.Entry<NodeType>> found = Catalog.nodes().find(className.value());
        if (found.isEmpty()) {
            report(className, diagnostics);
        }
        return found;
    }

    private static void report(Text className, Diagnostics diagnostics) {
        String name = Catalog.lastPart(className.value());
        String family = ABSTRACT.get(name.toLowerCase(Locale.ROOT));
        Optional<Shipped> plugin = Shipped.offering(name);
        if (family != null) {
            diagnostics.error(className.span(), "`" + name + "` is abstract, and cannot be a node", membersOf(family));
        } else if (plugin.isPresent() && Catalog.nodes().find(name).isEmpty()) {
            diagnostics.error(
                    className.span(),
                    "`" + name + "` needs a plug-in that is not loaded",
                    plugin.get().hint());
        } else if (Catalog.formats().find(name).isPresent()) {
            diagnostics.error(
                    className.span(),
                    "`" + name + "` is a formatter, not a node",
                    "it belongs in a receiver's `reader` or a sender's `formatter`");
        } else {
            diagnostics.error(
                    className.span(),
                    "unknown class " + Spelling.quote(className.value()),
                    Catalog.nodes()
                            .nearest(className.value())
                            .map(Spelling::suggest)
                            .orElse(LIST_HINT + ", and `--plugin JAR` adds more"));
        }
    }

    private static String membersOf(String family) {
        String members = Catalog.nodes().entries().stream()
                .map(Catalog.Entry::spec)
                .map(Spec::name)
                .filter(name -> name.contains(family))
                .collect(Collectors.joining("`, `"));
        return members.isEmpty() ? LIST_HINT : "choose one of `" + members + "`";
    }
}
