package io.tracklight.model;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the name that a mistyped one was meant to be. */
public final class Spelling {
    private static final int MOST_LISTED = 20;
    private static final int LONGEST_QUOTE = 200;

    private Spelling() {}

    /** A user's text in backticks, cut where it is too long to read. */
    public static String quote(String text) {
        return "`" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "`";
    }

    /** The known name closest to the typed one, if it is close enough to be a slip. */
    public static Optional<String> nearest(String typed, Collection<String> known) {
        String lower = typed.toLowerCase(Locale.ROOT);
        int best = Math.max(1, typed.length() / 3) + 1;
        String nearest = null;
        for (String name : known) {
            if (name.length() <= LONGEST_QUOTE && Math.abs(name.length() - typed.length()) < best) {
                int distance = distance(lower, name.toLowerCase(Locale.ROOT));
                if (distance < best) {
                    best = distance;
                    nearest = name;
                }
            }
        }
        return Optional.ofNullable(nearest);
    }

    /** A hint that names the nearest known name, or else lists them as "the {@code plural} are ...". */
    public static String hint(String typed, Collection<String> known, String plural) {
        return nearest(typed, known).map(Spelling::suggest).orElseGet(() -> {
            String listed = known.stream().limit(MOST_LISTED).collect(Collectors.joining("`, `", "`", "`"));
            String rest = known.size() > MOST_LISTED ? " and " + (known.size() - MOST_LISTED) + " more" : "";
            return known.isEmpty() ? "there are no " + plural : "the " + plural + " are " + listed + rest;
        });
    }

    /** A hint that names what was probably meant. */
    public static String suggest(String name) {
        return "did you mean `" + name + "`?";
    }

    /** Edit distance, with two swapped neighbours as one edit. */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replaced = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replaced, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
