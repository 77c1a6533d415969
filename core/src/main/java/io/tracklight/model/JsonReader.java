package io.tracklight.model;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.tracklight.model.Json.Literal.Kind;
import io.tracklight.node.Internal;
import io.tracklight.node.Unplannable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads JSON as people write it: with comments, trailing commas and a byte order mark. A repeated key is an error. */
@Internal
public final class JsonReader {
    public static final int MAX_DEPTH = 100;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    private final String file;
    private final String text;
    private final JsonParser parser;
    private final Diagnostics diagnostics;
    private final @Nullable Span standIn;
    private final List<Integer> open = new ArrayList<>();
    /** The end of the last token that was read whole. */
    private int readTo;

    private JsonReader(String file, String text, JsonParser parser, Diagnostics diagnostics, @Nullable Span standIn) {
        this.file = file;
        this.text = text;
        this.parser = parser;
        this.diagnostics = diagnostics;
        this.standIn = standIn;
    }

    /** The file's one value; empty, with an error reported, where the text is not JSON. */
    public static Optional<Json> read(String file, String text, Diagnostics diagnostics) {
        return read(file, text.startsWith("\uFEFF") ? text.substring(1) : text, diagnostics, null);
    }

    /** A key's default. It stands in no file, so diagnostics about it point at the object that lacks the key. */
    static Json readDefault(String json, Span object) {
        return read("default", json, new Diagnostics(), object)
                .orElseThrow(() -> new IllegalArgumentException("a declared default is not JSON: " + json));
    }

    private static Optional<Json> read(String file, String text, Diagnostics diagnostics, @Nullable Span standIn) {
        try (JsonParser parser = FACTORY.createParser(text.toCharArray())) {
            return new JsonReader(file, text, parser, diagnostics, standIn).document();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<Json> document() throws IOException {
        try {
            if (parser.nextToken() == null) {
                throw refuse(
                        span(0, 0), "the file is empty", "a model is one JSON object, with `stream.nodeDic` in it");
            }
            Json value = value();
            if (parser.nextToken() != null) {
                throw refuse(
                        span(start(), start() + 1),
                        "broken JSON: more follows the end of the document",
                        "remove it, or look for a `}` too many above");
            }
            return Optional.of(value);
        } catch (JsonProcessingException e) {
            Span innermost = open.isEmpty() ? null : span(open.get(open.size() - 1), open.get(open.size() - 1) + 1);
            new JsonMistakes(file, text, diagnostics).report(e, readTo, innermost);
            return Optional.empty();
        } catch (Unplannable e) {
            return Optional.empty();
        }
    }

    private Json value() throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_STRING) {
            return new Json.Literal(Kind.STRING, string());
        } else if (token.isScalarValue()) {
            Kind kind = token.isNumeric() ? Kind.NUMBER : token.isBoolean() ? Kind.BOOLEAN : Kind.NULL;
            String word = parser.getText();
            readTo = start() + word.length();
            return new Json.Literal(
                    kind,
                    located(
                            word,
                            start(),
                            IntStream.rangeClosed(start(), readTo).toArray()));
        }
        int from = start();
        readTo = from + 1;
        if (open.size() == MAX_DEPTH) {
            throw refuse(
                    span(from, readTo),
                    "lists and objects are nested more than " + MAX_DEPTH + " deep",
                    "no key of a model needs that many levels");
        }
        open.add(from);
        return token == JsonToken.START_OBJECT
                ? new Json.Members(members(), close(from))
                : new Json.Items(items(), close(from));
    }

    private Span close(int from) {
        open.remove(open.size() - 1);
        readTo = start() + 1;
        return span(from, readTo);
    }

    private List<Json> items() throws IOException {
        List<Json> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(value());
        }
        return items;
    }

    private List<Json.Member> members() throws IOException {
        List<Json.Member> members = new ArrayList<>();
        Map<String, Text> seen = new HashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            Text key = string();
            parser.nextToken();
            Json value = value();
            Text first = seen.putIfAbsent(key.value(), key);
            if (first == null) {
                members.add(new Json.Member(key, value));
            } else {
                reportDuplicate(key, first, diagnostics);
            }
        }
        return members;
    }

    static void reportDuplicate(Text key, Text first, Diagnostics diagnostics) {
        diagnostics.error(
                key.span(),
                "the key " + Spelling.quote(key.value()) + " is given twice",
                "the first is on line " + first.span().line() + "; remove or rename one of them");
    }

    /** Jackson has checked the escapes, so each stands for one character and its length follows from its letter. */
    private Text string() throws IOException {
        String value = parser.getText();
        int[] offsets = new int[value.length() + 1];
        int at = start() + 1;
        for (int i = 0; i < value.length(); i++) {
            offsets[i] = at;
            at += text.charAt(at) != '\\' ? 1 : text.charAt(at + 1) == 'u' ? 6 : 2;
        }
        offsets[value.length()] = at;
        readTo = at + 1;
        return located(value, start(), offsets);
    }

    private Text located(String value, int from, int[] offsets) {
        return new Text(value, span(from, readTo), standIn == null ? offsets : new int[0]);
    }

    private int start() {
        return (int) parser.currentTokenLocation().getCharOffset();
    }

    private Span span(int from, int to) {
        return standIn == null ? new Span(file, text, from, to) : standIn;
    }

    private Unplannable refuse(Span span, String message, String hint) {
        diagnostics.error(span, message, hint);
        return new Unplannable();
    }
}
