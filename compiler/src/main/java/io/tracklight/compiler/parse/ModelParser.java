package io.tracklight.compiler.parse;

import io.tracklight.compiler.ModelText;
import io.tracklight.model.Binder;
import io.tracklight.model.Catalog;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Json;
import io.tracklight.model.JsonReader;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Span;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.node.NodeType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a model's keys. It keeps every sound one beside those that it reports, so that later checks can go on. */
public final class ModelParser {
    private static final String SHAPE =
            "a model looks like `{\"stream\": {\"nodeDic\": {\"NAME\": {\"className\": ...}}}}`";

    private final Variables variables;
    private final SecretFinder secrets;
    private final NamedSettings.Opener opener;
    private final Diagnostics diagnostics;
    private final Binder binder;
    private final Binder quiet = new Binder(new Diagnostics());

    public ModelParser(
            Variables variables, SecretFinder secrets, NamedSettings.Opener opener, Diagnostics diagnostics) {
        this.opener = opener;
        this.variables = variables;
        this.secrets = secrets;
        this.diagnostics = diagnostics;
        this.binder = new Binder(diagnostics);
    }

    /** Empty where not even the list of nodes can be found. */
    public Optional<ParsedModel> parse(ModelText source) {
        return JsonReader.read(source.file(), source.text(), diagnostics)
                .map(variables::fill)
                .flatMap(json -> object(json, "a model"))
                .flatMap(root -> model(source, root));
    }

    private Optional<ParsedModel> model(ModelText source, Json.Members root) {
        Span start = root.span().start();
        secrets.search(root, List.of(ModelKeys.SPARK, ModelKeys.TRACKLIGHT));
        binder.bind(root, ModelKeys.TOP_LEVEL, "the model", start);
        Settings spark = section(root, ModelKeys.SPARK, ModelKeys.SPARK_KEYS);
        Settings tracklight = section(root, ModelKeys.TRACKLIGHT, ModelKeys.TRACKLIGHT_KEYS);
        NamedSettings named = new NamedSettings(variables, diagnostics);
        tracklight
                .get(ModelKeys.SETTINGS_FILES)
                .forEach(file -> named.load(opener.open(file, source.folder()), secrets));
        return child(root, ModelKeys.STREAM)
                .filter(Json.Members.class::isInstance)
                .flatMap(stream -> child((Json.Members) stream, ModelKeys.NODES))
                .flatMap(nodes -> object(nodes, "`nodeDic`"))
                .filter(nodes -> isOfUsableSize(nodes, tracklight.get(ModelKeys.MAX_NODES)))
                .map(nodes -> new ParsedModel(
                        source,
                        spark,
                        tracklight,
                        nodes.members().stream()
                                .map(member -> node(member, named))
                                .toList(),
                        named.folders()));
    }

    private boolean isOfUsableSize(Json.Members nodes, int most) {
        int count = nodes.members().size();
        if (count == 0) {
            diagnostics.error(
                    nodes.span(),
                    "the model has no nodes",
                    "add a receiver and a sender; `tracklight nodes` lists them");
        } else if (count > most) {
            diagnostics.error(
                    nodes.members().get(most).key().span(),
                    "the model has " + count + " nodes, and the limit is " + most,
                    "split it, or raise `tracklight.maxNodes`");
        }
        return count > 0 && count <= most;
    }

    private ParsedNode node(Json.Member member, NamedSettings named) {
        Text key = member.key().strip();
        String label = "node " + Spelling.quote(key.value());
        Json.Members object =
                object(member.value(), label).flatMap(named::apply).orElse(null);
        if (object == null) {
            Json.Members nothing = new Json.Members(List.of(), key.span());
            return new ParsedNode(key, null, soundPart(nothing, ModelKeys.EVERY_NODE, key.span()), false, false);
        }
        Catalog.Entry<NodeType> kind = binder.bindOnly(object, List.of(Binder.CLASS_NAME), label, key.span())
                .flatMap(found -> NodeClasses.find(found.get(Binder.CLASS_NAME), diagnostics))
                .orElse(null);
        List<Key<?>> keys = kind == null ? ModelKeys.EVERY_NODE : ModelKeys.of(kind.type(), kind.spec());
        secrets.search(object, keys);
        Optional<Settings> whole = kind == null
                ? binder.bindOnly(object, keys, label, key.span())
                : binder.bind(object, keys, label, key.span());
        if (whole.isPresent() && !variables.isUnsetWithin(object.span())) {
            return new ParsedNode(key, kind, whole.get(), kind != null, true);
        }
        return new ParsedNode(
                key,
                kind,
                soundPart(object, keys, key.span()),
                kind != null && areSound(object, kind.spec().keys()),
                areSound(object, List.of(ModelKeys.NAME, ModelKeys.PREV_NODES, ModelKeys.NEXT_NODES)));
    }

    private Settings section(Json.Members root, Key<Settings> section, List<Key<?>> keys) {
        Json.Member member = root.find(section.name()).orElse(null);
        return member != null && member.value() instanceof Json.Members object
                ? soundPart(object, keys, member.key().span())
                : soundPart(
                        new Json.Members(List.of(), root.span()),
                        keys,
                        root.span().start());
    }

    /** Reads an object as if its faulty keys were not there. */
    private Settings soundPart(Json.Members object, List<Key<?>> keys, Span span) {
        List<Key<?>> sound =
                keys.stream().filter(key -> areSound(object, List.of(key))).toList();
        List<Json.Member> members = object.members().stream()
                .filter(member -> Binder.keyOf(member, sound).isPresent())
                .toList();
        List<Key<?>> readable = new ArrayList<>(keys);
        readable.removeIf(key -> key.required() && !sound.contains(key));
        return quiet.bind(new Json.Members(members, object.span()), readable, "", span)
                .orElseThrow();
    }

    private boolean areSound(Json.Members object, List<Key<?>> keys) {
        return quiet.bindOnly(object, keys, "", object.span()).isPresent()
                && object.members().stream()
                        .noneMatch(member -> Binder.keyOf(member, keys).isPresent()
                                && variables.isUnsetWithin(member.value().span()));
    }

    private static Optional<Json> child(Json.Members object, Key<?> key) {
        return object.find(key.name()).map(Json.Member::value).filter(value -> !value.isNull());
    }

    private Optional<Json.Members> object(Json json, String label) {
        if (json instanceof Json.Members object) {
            return Optional.of(object);
        }
        diagnostics.error(json.span(), label + " must be an object, not " + json.describe(), SHAPE);
        return Optional.empty();
    }
}
