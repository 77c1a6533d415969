package io.tracklight.connector.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a file's name says: whether it holds data, whether it is a rotated file, and when its turn is. */
final class FileNames {
    private static final String HIDING_STARTS = "._~#";
    private static final List<String> TEMPORARY_ENDS = List.of(
            "~", ".tmp", ".temp", ".part", ".partial", ".filepart", ".crdownload", ".swp", "._copying_", ".inprogress");
    private static final Set<String> SYSTEM_FILES = Set.of("thumbs.db", "desktop.ini");
    private static final Pattern NUMBERED = Pattern.compile("(.+)\\.(\\d{1,4})(\\.gz)?");
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final int NUMBER_WIDTH = 20;

    private FileNames() {}

    static boolean holdsData(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        for (String end : TEMPORARY_ENDS) {
            if (lower.endsWith(end)) {
                return false;
            }
        }
        return HIDING_STARTS.indexOf(name.charAt(0)) < 0 && !SYSTEM_FILES.contains(lower);
    }

    /** The names that rotation could have turned into this one: {@code a.log} and {@code a} for {@code a.log.1}. */
    static List<String> beforeRotation(String name) {
        List<String> names = new ArrayList<>();
        for (int end = name.length() - 1; end > 0; end--) {
            if (name.charAt(end) == '.' || name.charAt(end) == '-') {
                names.add(name.substring(0, end));
            }
        }
        return names;
    }

    /**
     * Text that sorts as files are read: by name, with numbers by their value, and rotated files ({@code a.log.2},
     * {@code a.log.1}; {@code a.log-20270101}) oldest first, before the file that they came from.
     */
    static String sortKey(String name, Predicate<String> exists) {
        Matcher numbered = NUMBERED.matcher(name);
        if (numbered.matches() && exists.test(numbered.group(1))) {
            return padded(numbered.group(1) + "\0" + (9999 - Integer.parseInt(numbered.group(2))));
        }
        String base = beforeRotation(name).stream().filter(exists).findFirst().orElse(null);
        return padded(base == null ? name + "\1" : base + "\0" + name.substring(base.length()));
    }

    private static String padded(String name) {
        return DIGITS.matcher(name)
                .replaceAll(number ->
                        "0".repeat(Math.max(0, NUMBER_WIDTH - number.group().length())) + number.group());
    }
}
