package io.tracklight.expression;

import static io.tracklight.data.FieldType.ANY;
import static io.tracklight.data.FieldType.ARRAY;
import static io.tracklight.data.FieldType.BOOLEAN;
import static io.tracklight.data.FieldType.INT64;
import static io.tracklight.data.FieldType.LONGBINARY;
import static io.tracklight.data.FieldType.STRUCT;
import static io.tracklight.data.FieldType.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.tracklight.expression.Kernel.RowFailure;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Functions on text, and on arrays and structs. Positions count code points from 0. */
final class TextFunctions {
    /** In characters, for the functions that can make far more text than they are given. */
    static final int LONGEST = 1_000_000;

    private TextFunctions() {}

    static List<Builtin> all() {
        return List.of(
                Builtin.of("concat(value, ...)", "Joins values as text, and leaves nulls out.", TextFunctions::concat),
                Builtin.of(
                        "length(value)",
                        "The number of characters, bytes, items or members.",
                        Overload.of(INT64, Utf8::codePoints, TEXT),
                        Overload.rowByRow(INT64, a -> (long) ((byte[]) a[0]).length, LONGBINARY),
                        Overload.rowByRow(INT64, a -> (long) ((List<?>) a[0]).size(), ARRAY),
                        Overload.rowByRow(INT64, a -> (long) ((Map<?, ?>) a[0]).size(), STRUCT)),
                Builtin.of("upper(text)", "In upper case.", edit(text -> text.toUpperCase(Locale.ROOT))),
                Builtin.of("lower(text)", "In lower case.", edit(text -> text.toLowerCase(Locale.ROOT))),
                Builtin.of("trim(text)", "Without the white space around it.", edit(String::strip)),
                Builtin.of(
                        "substring(text, start, length?)",
                        "From `start`, which counts from 0, or from the end if negative.",
                        Overload.rowByRow(
                                TEXT, a -> substring((String) a[0], (Long) a[1], Long.MAX_VALUE), TEXT, INT64),
                        Overload.rowByRow(
                                TEXT, a -> substring((String) a[0], (Long) a[1], (Long) a[2]), TEXT, INT64, INT64)),
                Builtin.of(
                        "indexOf(text, part)",
                        "Where the part first stands, from 0; else -1.",
                        Overload.rowByRow(INT64, a -> indexOf((String) a[0], (String) a[1]), TEXT, TEXT)),
                Builtin.of(
                        "startsWith(text, part)", "Whether the text starts with the part.", finding(Utf8.Place.START)),
                Builtin.of("endsWith(text, part)", "Whether the text ends with the part.", finding(Utf8.Place.END)),
                Builtin.of(
                        "contains(whole, part)",
                        "Whether text holds the part, or an array the item.",
                        TextFunctions::contains),
                Builtin.of(
                        "replace(text, part, replacement)",
                        "Replaces the part wherever it stands.",
                        Overload.rowByRow(
                                TEXT, a -> replace((String) a[0], (String) a[1], (String) a[2]), TEXT, TEXT, TEXT)),
                Builtin.of(
                        "padLeft(text, length, filler)",
                        "Fills the text out to that length with the filler's first character.",
                        Overload.rowByRow(
                                TEXT, a -> pad((String) a[0], (Long) a[1], (String) a[2]), TEXT, INT64, TEXT)),
                Builtin.of(
                        "split(text, separator)",
                        "An array of the parts between the separators.",
                        Overload.rowByRow(ARRAY, a -> split((String) a[0], (String) a[1]), TEXT, TEXT)),
                Builtin.of(
                        "extract(text, pattern)",
                        "The first match of a regular expression, or its first group if it has one; else null.",
                        TextFunctions::extract),
                Builtin.of(
                        "get(whole, key)",
                        "An array's item or a struct's member, by a key that is computed.",
                        Overload.rowByRow(ANY, a -> new Paths.Step("", (Long) a[1]).from(a[0]), ARRAY, INT64),
                        Overload.rowByRow(ANY, a -> ((Map<?, ?>) a[0]).get(a[1]), STRUCT, TEXT)),
                Builtin.of(
                        "md5(value)",
                        "The MD5 hash of bytes, or of any other value's text, in hexadecimal.",
                        call -> (call.type(0) == LONGBINARY ? call : call.with(0, Casts.text(call)))
                                .apply(TEXT, Kernel.rowByRow(TEXT, a -> md5(a[0])))));
    }

    private static Overload edit(UnaryOperator<String> change) {
        return Overload.rowByRow(TEXT, a -> change.apply((String) a[0]), TEXT);
    }

    private static Builtin.Binder finding(Utf8.Place place) {
        return call -> Logic.nullAsFalse(call.resolve(find(place)));
    }

    private static Overload find(Utf8.Place place) {
        return Overload.of(BOOLEAN, (frame, a) -> Utf8.find(frame, a[0], a[1], place), TEXT, TEXT);
    }

    private static Term contains(Call call) {
        Overload inArray = Overload.rowByRow(
                BOOLEAN, a -> ((List<?>) a[0]).stream().anyMatch(item -> isSame(item, a[1])), ARRAY, ANY);
        Call boxed = call.type(0) == TEXT ? call : call.with(1, Casts.convert(call.only(1), ANY));
        return Logic.nullAsFalse(boxed.resolve(find(Utf8.Place.ANYWHERE), inArray));
    }

    /** As under {@code =}, a number is the same whether it is held as whole or as a double. */
    private static boolean isSame(@Nullable Object item, Object wanted) {
        return item != null && wholeIfExact(item).equals(wholeIfExact(wanted));
    }

    private static Object wholeIfExact(Object value) {
        return value instanceof Double number && Casts.isWhole(number) ? (Object) number.longValue() : value;
    }

    private static Term concat(Call call) {
        List<Term> texts = new ArrayList<>();
        for (int i = 0; i < call.count(); i++) {
            texts.add(Casts.text(call.only(i)));
        }
        return new Call(call.syntax(), call.places(), texts, call.schema(), call.reporter())
                .apply(TEXT, (frame, parts) -> Utf8.join(frame, parts, true));
    }

    private static Term extract(Call call) {
        Pattern pattern = Patterns.compile(call, 1);
        Kernel.OnRow first = a -> {
            Matcher matcher = pattern.matcher((String) a[0]);
            return matcher.find() ? matcher.group(Math.min(1, pattern.groupCount())) : null;
        };
        return call.only(0).resolve(Overload.rowByRow(TEXT, first, TEXT));
    }

    private static String substring(String text, long start, long length) {
        int count = text.codePointCount(0, text.length());
        int first = (int) Math.max(0, Math.min(count, start < 0 ? count + start : start));
        int from = text.offsetByCodePoints(0, first);
        return text.substring(from, text.offsetByCodePoints(from, (int) Math.max(0, Math.min(count - first, length))));
    }

    private static long indexOf(String text, String part) {
        int at = text.indexOf(part);
        return at < 0 ? -1 : text.codePointCount(0, at);
    }

    private static List<String> split(String text, String separator) {
        List<String> parts = new ArrayList<>();
        int from = 0;
        for (int at = text.indexOf(separator); at >= 0 && !separator.isEmpty(); at = text.indexOf(separator, from)) {
            parts.add(text.substring(from, at));
            from = at + separator.length();
        }
        parts.add(text.substring(from));
        return parts;
    }

    private static String replace(String text, String part, String replacement) {
        List<String> parts = split(text, part);
        requireRoom(text.length() + (parts.size() - 1L) * (replacement.length() - part.length()), text);
        return String.join(replacement, parts);
    }

    private static String pad(String text, long length, String filler) {
        requireRoom(length, text);
        int count = text.codePointCount(0, text.length());
        return length <= count ? text : substring(filler, 0, 1).repeat((int) length - count) + text;
    }

    private static void requireRoom(long length, String given) {
        if (length > Math.max(LONGEST, given.length())) {
            throw new RowFailure("the result is longer than " + LONGEST + " characters", length);
        }
    }

    private static String md5(Object value) {
        try {
            byte[] bytes = value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value;
            return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("this Java has no MD5", e);
        }
    }
}
