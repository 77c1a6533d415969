package io.tracklight.model;

import io.tracklight.model.Json.Literal;
import io.tracklight.node.FormatType;
import io.tracklight.node.Internal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON objects by their declared keys, and reports every key that is missing, unknown or of the wrong type.
 *
 * <p>Keys match in any letter case. Numbers and booleans may stand in quotes, and one item for a list. A null is the
 * same as no key, and so is empty text where text makes no sense.
 */
@Internal
public final class Binder {
    public static final Key<Text> CLASS_NAME =
            Key.required("className", ValueType.NAME, "The kind: the full iServer class name, or its last part.");

    /** Scala's lazy-value flags, which iServer leaves in the models that it saves, and an editor's link to a schema. */
    private static final Pattern STRAY_KEY = Pattern.compile("bitmap\\$.*|\\$schema");

    private static final Set<ValueType<?>> MAY_BE_EMPTY =
            Set.of(ValueType.VERBATIM, ValueType.TEXT, ValueType.NAME, ValueType.JSON);

    private final Diagnostics diagnostics;

    /** Where a value stands: under which key, and the place to point at for an object as a whole. */
    private record Place(String label, Span span, Key<?> key) {}

    public Binder(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    /** Reads an object from text that stands in no file. Empty where there is an error. */
    public Optional<Settings> bind(String json, List<Key<?>> keys) {
        Key<Settings> whole = Key.required("settings", new ValueType.ObjectOf(keys), "");
        return JsonReader.read("model", json, diagnostics)
                .map(tree -> (Settings) value(tree, whole.type(), new Place("the object", tree.span(), whole)));
    }

    /**
     * Reads an object. Empty where there is an error.
     *
     * @param label the object in a user's words, such as {@code node `buses`}
     * @param span where a diagnostic about the whole object points
     */
    public Optional<Settings> bind(Json.Members object, List<Key<?>> keys, String label, Span span) {
        int errors = diagnostics.errorCount();
        Map<String, Json.Member> given = match(object, keys, label);
        Map<String, Object> values = new HashMap<>();
        Map<String, Span> spans = new HashMap<>();
        for (Key<?> key : keys) {
            Json.Member member = given.get(key.name());
            Object value = null;
            if (member != null && !isAbsent(member.value(), key.type())) {
                spans.put(key.name(), member.value().span());
                value = value(member.value(), key, member.key().span());
            } else if (key.fallback() != null) {
                value = value(JsonReader.readDefault(key.fallback(), span), key, span);
            } else if (key.required()) {
                diagnostics.error(
                        member == null ? span : member.value().span(),
                        label + " needs " + (member == null ? "the key `" : "a value for `") + key.name() + "`",
                        explain(key));
            }
            if (value != null) {
                values.put(key.name(), value);
            }
        }
        return diagnostics.errorCount() == errors ? Optional.of(new Settings(span, values, spans)) : Optional.empty();
    }

    private Map<String, Json.Member> match(Json.Members object, List<Key<?>> keys, String label) {
        Map<String, Json.Member> given = new HashMap<>();
        for (Json.Member member : object.members()) {
            String name = member.key().value().strip();
            Optional<Key<?>> key = keyOf(member, keys);
            if (key.isPresent()) {
                Json.Member first = given.putIfAbsent(key.get().name(), member);
                if (first != null) {
                    JsonReader.reportDuplicate(member.key(), first.key(), diagnostics);
                }
            } else if (!STRAY_KEY.matcher(name).matches()) {
                diagnostics.warning(
                        member.key().span(),
                        "unknown key " + Spelling.quote(name) + " in " + label + " is ignored",
                        Spelling.hint(name, keys.stream().map(Key::name).toList(), "keys"));
            }
        }
        return given;
    }

    /** The declared key that a member gives, under any of its spellings. */
    public static Optional<Key<?>> keyOf(Json.Member member, List<Key<?>> keys) {
        return keys.stream()
                .filter(key ->
                        member.isNamed(key.name()) || key.aliases().stream().anyMatch(member::isNamed))
                .findFirst();
    }

    private static boolean isAbsent(Json json, ValueType<?> type) {
        return json instanceof Literal literal
                && (literal.isNull() || (literal.text().value().isBlank() && !MAY_BE_EMPTY.contains(type)));
    }

    private static String explain(Key<?> key) {
        String type = key.type().equals(ValueType.JSON) ? "" : "it takes " + TypeWords.of(key.type());
        return (key.help().strip() + "\n" + type).strip();
    }

    private @Nullable Object value(Json json, Key<?> key, Span span) {
        return value(json, key.type(), new Place("`" + key.name() + "`", span, key));
    }

    /** Null after an error. */
    private @Nullable Object value(Json json, ValueType<?> type, Place place) {
        if (type.equals(ValueType.JSON)) {
            return plain(json);
        } else if (type instanceof ValueType.ListOf<?> list) {
            return items(json, list.items(), place);
        } else if (json instanceof Json.Members object) {
            if (type instanceof ValueType.ObjectOf declared) {
                return bind(object, declared.keys(), place.label(), place.span())
                        .orElse(null);
            } else if (type instanceof ValueType.MapOf<?> map) {
                return entries(object, map.values(), place);
            } else if (type.equals(ValueType.FORMAT)) {
                return format(object, place);
            }
        } else if (json instanceof Literal literal && !literal.isNull()) {
            Optional<?> value = literal(literal.text(), type);
            if (value.isPresent()) {
                return value.get();
            }
        }
        reportMisfit(json, type, place);
        return null;
    }

    private void reportMisfit(Json json, ValueType<?> type, Place place) {
        String hint = place.key().help();
        if (type instanceof ValueType.Choice<?> choice && json instanceof Literal literal) {
            hint = Spelling.nearest(literal.text().value(), choice.words().keySet())
                    .map(Spelling::suggest)
                    .orElse(hint);
        } else if (type.equals(ValueType.FORMAT)) {
            hint = "write an object such as `{\"className\": \"CSVFormatter\"}`";
        } else if (type.equals(ValueType.DURATION)) {
            hint = "the units are `ms`, `s`, `m`, `h` and `d`; a bare number is milliseconds";
        }
        diagnostics.error(
                json.span(),
                place.label() + " must be " + TypeWords.of(type) + ", not " + json.describe(),
                hint.isEmpty() ? explain(place.key()) : hint);
    }

    private static Optional<?> literal(Text text, ValueType<?> type) {
        String word = text.value().strip();
        if (type instanceof ValueType.Whole whole) {
            return Literals.whole(word)
                    .filter(number -> number >= whole.min() && number <= whole.max())
                    .map(Long::intValue);
        } else if (type instanceof ValueType.Choice<?> choice) {
            return chosen(word, choice.words()).or(() -> chosen(word, choice.aliases()));
        } else if (type instanceof ValueType.Scalar<?> scalar) {
            return switch (scalar.kind()) {
                case VERBATIM -> Optional.of(text.value());
                case TEXT -> Optional.of(word);
                case BOOLEAN -> Literals.bool(word);
                case NUMBER -> Literals.number(word);
                case DURATION -> Literals.duration(word);
                case SIZE -> Literals.size(word);
                case PATH -> Optional.of(new Text(Literals.path(word), text.span(), new int[0]));
                case NAME -> Optional.of(text.strip());
                case EXPRESSION -> Optional.of(text);
                case CHARSET -> Literals.charset(word);
                case ZONE -> Literals.zone(word);
                case JSON, FORMAT -> Optional.empty();
            };
        }
        return Optional.empty();
    }

    private static Optional<Object> chosen(String word, Map<String, ?> words) {
        return words.entrySet().stream()
                .filter(entry -> entry.getKey().equalsIgnoreCase(word))
                .<Object>map(Map.Entry::getValue)
                .findFirst();
    }

    private @Nullable List<Object> items(Json json, ValueType<?> type, Place place) {
        List<Json> items = json instanceof Json.Items list ? list.items() : List.of(json);
        List<Object> values = new ArrayList<>();
        for (Json item : items) {
            Object value = value(item, type, new Place("an item of " + place.label(), item.span(), place.key()));
            if (value != null) {
                values.add(value);
            }
        }
        return values.size() == items.size() ? List.copyOf(values) : null;
    }

    private Map<Text, Object> entries(Json.Members object, ValueType<?> type, Place place) {
        Map<Text, Object> values = new LinkedHashMap<>();
        Map<String, Text> seen = new HashMap<>();
        for (Json.Member member : object.members()) {
            Text name = member.key().strip();
            Text first = seen.putIfAbsent(name.value(), name);
            String label = Spelling.quote(name.value()) + " in " + place.label();
            Object value = value(member.value(), type, new Place(label, name.span(), place.key()));
            if (first != null) {
                JsonReader.reportDuplicate(name, first, diagnostics);
            } else if (value != null) {
                values.put(name, value);
            }
        }
        return values;
    }

    /** Reads some of an object's keys, and passes over the others. */
    public Optional<Settings> bindOnly(Json.Members object, List<Key<?>> keys, String label, Span span) {
        List<Json.Member> kept = object.members().stream()
                .filter(member -> keyOf(member, keys).isPresent())
                .toList();
        return bind(new Json.Members(kept, object.span()), keys, label, span);
    }

    private @Nullable ChosenFormat format(Json.Members object, Place place) {
        Text name = bindOnly(object, List.of(CLASS_NAME), place.label(), place.span())
                .map(settings -> settings.get(CLASS_NAME))
                .orElse(null);
        if (name == null) {
            return null;
        }
        Catalog<FormatType> formats = Catalog.formats();
        Catalog.Entry<FormatType> format = formats.find(name.value()).orElse(null);
        if (format == null) {
            diagnostics.error(
                    name.span(),
                    "unknown formatter " + Spelling.quote(name.value()),
                    formats.nearest(name.value())
                            .map(Spelling::suggest)
                            .orElseGet(() -> Spelling.hint(name.value(), formats.names(), "formatters")));
            return null;
        }
        // iServer's editor saves the keys of every formatter on each of them.
        List<Key<?>> keys = format.spec().keys();
        List<Json.Member> own = object.members().stream()
                .filter(member -> !member.isNamed(CLASS_NAME.name()))
                .filter(member -> keyOf(member, keys).isPresent()
                        || formats.entries().stream()
                                .allMatch(other ->
                                        keyOf(member, other.spec().keys()).isEmpty()))
                .toList();
        return bind(new Json.Members(own, object.span()), keys, place.label(), place.span())
                .map(settings -> new ChosenFormat(format.type(), settings))
                .orElse(null);
    }

    private static @Nullable Object plain(Json json) {
        if (json instanceof Json.Members object) {
            Map<String, @Nullable Object> values = new LinkedHashMap<>();
            object.members().forEach(member -> values.put(member.key().value(), plain(member.value())));
            return values;
        } else if (json instanceof Json.Items list) {
            List<@Nullable Object> values = new ArrayList<>();
            list.items().forEach(item -> values.add(plain(item)));
            return values;
        }
        Literal literal = (Literal) json;
        String word = literal.text().value();
        return switch (literal.kind()) {
            case STRING -> word;
            case BOOLEAN -> Boolean.valueOf(word);
            case NULL -> null;
            case NUMBER ->
                Literals.whole(word)
                        .filter(number -> number.toString().equals(word))
                        .<Object>map(number -> number)
                        .orElseGet(() -> Double.valueOf(word));
        };
    }
}
