package io.tracklight.compiler.modeltest;

import static java.util.Objects.requireNonNull;

import io.tracklight.compiler.ModelText;
import io.tracklight.dryrun.DryRun;
import io.tracklight.model.Binder;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Json;
import io.tracklight.model.JsonReader;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Span;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.Unplannable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file of tests, read and checked as far as that is possible without its model. */
record TestFile(Path path, String text, List<Path> models, Map<String, String> mapPaths, List<TestCase> tests) {
    static final String SUFFIX = ".test.json";

    private static final Duration LONGEST_WAIT = Duration.ofDays(36_500);

    private static final Key<List<Text>> MODEL = Key.optional(
            "model", ValueType.listOf(ValueType.PATH), "The model file, or several that make one topology.");
    private static final Key<Map<Text, String>> SET =
            Key.withDefault("set", ValueType.mapOf(ValueType.VERBATIM), "{}", "Values for `${NAME}` in the model.");
    private static final Key<Map<Text, String>> MAP_PATH = Key.withDefault(
            "mapPath", ValueType.mapOf(ValueType.TEXT), "{}", "What replaces the start of paths in the model.");
    private static final Key<Object> TESTS = Key.required("tests", ValueType.JSON, "A list of tests.");

    private static final Key<String> NAME = Key.required("name", ValueType.TEXT, "What the test shows.");
    private static final Key<String> CLOCK = Key.optional("clock", ValueType.TEXT, "The time at the start.");
    private static final Key<Object> INPUT =
            Key.required("input", ValueType.JSON, "A list of lines, and of steps such as `{\"file\": \"day.csv\"}`.");
    private static final Key<Boolean> END =
            Key.withDefault("end", ValueType.BOOLEAN, "true", "Whether the input ends, which closes open windows.");
    private static final Key<Map<Text, Object>> EXPECT = Key.optional(
            Outlet.Kind.OUTPUT.key, ValueType.mapOf(ValueType.JSON), "For each node, the records that it puts out.");
    private static final Key<Map<Text, Object>> REJECTS = Key.optional(
            Outlet.Kind.REJECTS.key, ValueType.mapOf(ValueType.JSON), "For each node, the records that it rejects.");
    private static final Key<Boolean> ANY_ORDER =
            Key.withDefault("anyOrder", ValueType.BOOLEAN, "false", "Whether records may come in any order.");
    private static final Key<Double> TOLERANCE =
            Key.withDefault("tolerance", ValueType.NUMBER, "0", "How far a number may be from the expected one.");

    private static final Key<Text> TO = Key.optional("to", ValueType.NAME, "The receiver.");
    private static final Key<Object> RECORDS = Key.optional("records", ValueType.JSON, "Lines, or JSON objects.");
    private static final Key<Text> FILE = Key.optional("file", ValueType.PATH, "A file of records.");
    private static final Key<Text> MESSAGE = Key.optional("message", ValueType.PATH, "A file that is one message.");
    private static final Key<Duration> WAIT = Key.optional("wait", ValueType.DURATION, "Time that passes in silence.");

    /** Empty where anything is reported: a mistyped key would otherwise let a test pass that checks nothing. */
    static Optional<TestFile> read(Path path, Diagnostics diagnostics) throws IOException {
        String text = ModelText.read(path).text();
        try {
            Reader reader = new Reader(path, diagnostics);
            return JsonReader.read(path.toString(), text, diagnostics)
                    .map(json -> reader.file(json, text))
                    .filter(file -> diagnostics.all().isEmpty());
        } catch (Unplannable reported) {
            return Optional.empty();
        }
    }

    private record Reader(Path path, Diagnostics diagnostics) {
        TestFile file(Json json, String text) {
            Settings file = bind(json, "the test file", MODEL, SET, MAP_PATH, TESTS);
            String name = String.valueOf(path.getFileName());
            List<Path> models = file.find(MODEL)
                    .map(paths -> paths.stream().map(this::beside).toList())
                    .orElse(List.of(path.resolveSibling(name.replaceFirst("(\\.test)?\\.json$", "") + ".streaming")));
            if (models.isEmpty() || !models.stream().allMatch(Files::isRegularFile)) {
                throw refuse(file.span(MODEL), "no model at " + models, "name it in `model`, from this file's folder");
            }
            List<TestCase> tests =
                    items(json, TESTS).stream().map(test -> test(test, file)).toList();
            if (tests.isEmpty()) {
                throw refuse(file.span(TESTS), "there are no tests", "add one with `name`, `input` and `expect`");
            }
            return new TestFile(path, text, models, plain(file.get(MAP_PATH)), tests);
        }

        private TestCase test(Json json, Settings file) {
            Settings test = bind(json, "a test", NAME, SET, CLOCK, INPUT, END, EXPECT, REJECTS, ANY_ORDER, TOLERANCE);
            Map<String, String> variables = plain(file.get(SET));
            variables.putAll(plain(test.get(SET)));
            List<Expectation> expected = new ArrayList<>();
            for (Outlet.Kind kind : Outlet.Kind.values()) {
                if (member(json, kind.key) instanceof Json.Members nodes) {
                    nodes.members().forEach(node -> expected.add(expectation(kind, node)));
                }
            }
            return new TestCase(
                    test.get(NAME),
                    variables,
                    clock(test),
                    items(json, INPUT).stream().map(this::step).toList(),
                    test.get(END),
                    expected,
                    new Matching(test.get(ANY_ORDER), test.get(TOLERANCE)),
                    (Json.Members) json);
        }

        private Instant clock(Settings test) {
            try {
                return test.find(CLOCK).map(Instant::parse).orElse(DryRun.DEFAULT_CLOCK);
            } catch (DateTimeException e) {
                throw refuse(test.span(CLOCK), "`clock` is not a time", "write it like `2027-05-01T08:00:00Z`");
            }
        }

        private Expectation expectation(Outlet.Kind kind, Json.Member node) {
            Path file = node.value() instanceof Json.Literal name && name.kind() == Json.Literal.Kind.STRING
                    ? beside(name.text())
                    : null;
            return new Expectation(
                    new Outlet(node.key().value(), kind), node.key().span(), node.value(), file);
        }

        private Step step(Json json) {
            if (json instanceof Json.Literal) {
                return new Step.Lines(null, line(json), json.span());
            }
            Settings step = bind(json, "a step", TO, RECORDS, FILE, MESSAGE, WAIT);
            if (Stream.of(RECORDS, FILE, MESSAGE, WAIT).filter(step::has).count() != 1) {
                throw refuse(
                        step.span(),
                        "a step needs one of `records`, `file`, `message` and `wait`",
                        "records for a JSON reader are written `{\"records\": [{...}, {...}]}`");
            }
            Text to = step.find(TO).orElse(null);
            if (step.has(WAIT)) {
                if (step.get(WAIT).compareTo(LONGEST_WAIT) > 0) {
                    throw refuse(step.span(WAIT), "the wait is over 100 years", "shorten it");
                }
                return new Step.Wait(step.get(WAIT), step.span());
            } else if (step.has(RECORDS)) {
                String lines = items(json, RECORDS).stream().map(Reader::line).collect(Collectors.joining());
                return new Step.Lines(to, lines, step.span());
            }
            Key<Text> key = step.has(FILE) ? FILE : MESSAGE;
            Path file = beside(step.get(key));
            if (!Files.isRegularFile(file)) {
                throw refuse(step.span(key), "there is no file " + file, "paths start at this file's folder");
            }
            return new Step.FromFile(to, file, step.has(MESSAGE), step.span());
        }

        private static String line(Json record) {
            return (record instanceof Json.Literal text ? text.text().value() : JsonLine.of(record)) + "\n";
        }

        private Settings bind(Json json, String label, Key<?>... keys) {
            Span start = json.span().start();
            if (json instanceof Json.Members object) {
                return new Binder(diagnostics)
                        .bind(object, List.of(keys), label, start)
                        .orElseThrow(Unplannable::new);
            }
            throw refuse(
                    start, label + " must be an object, not " + json.describe(), "put its keys between `{` and `}`");
        }

        /** One item may stand for a list, as in a model. */
        private static List<Json> items(Json object, Key<?> key) {
            Json value = requireNonNull(member(object, key.name()));
            return value instanceof Json.Items list ? list.items() : List.of(value);
        }

        private static @Nullable Json member(Json object, String key) {
            return ((Json.Members) object).find(key).map(Json.Member::value).orElse(null);
        }

        private static Map<String, String> plain(Map<Text, String> values) {
            Map<String, String> plain = new LinkedHashMap<>();
            values.forEach((name, value) -> plain.put(name.value(), value));
            return plain;
        }

        private Path beside(Text name) {
            try {
                return path.resolveSibling(name.value());
            } catch (InvalidPathException e) {
                throw refuse(name.span(), Spelling.quote(name.value()) + " is not a path", e.getReason());
            }
        }

        private Unplannable refuse(Span span, String message, String hint) {
            diagnostics.error(span, message, hint);
            return new Unplannable();
        }
    }
}
