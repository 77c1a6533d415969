package io.tracklight.data;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One column of a stream.
 *
 * @param hidden the column serves a {@link Role} only: models cannot name it, and senders do not write it
 * @param vocabulary the only words that a text field can hold; null when it can hold any
 */
public record Field(
        String name,
        FieldType type,
        boolean hidden,
        @Nullable Vocabulary vocabulary) {
    /**
     * The words of a field such as a geofence's status.
     *
     * @param words in alphabetical order
     * @param hint what to tell a user who compares the field with another word
     */
    public record Vocabulary(List<String> words, String hint) {}

    public Field(String name, FieldType type) {
        this(name, type, false);
    }

    public Field(String name, FieldType type, boolean hidden) {
        this(name, type, hidden, null);
    }

    public Field hide() {
        return new Field(name, type, true, vocabulary);
    }

    public Field renamed(String newName) {
        return new Field(newName, type, hidden, vocabulary);
    }

    /** Makes it a compile error, with that hint, to compare the field with any other word. */
    public Field limitedTo(Set<String> words, String hint) {
        return new Field(
                name, type, hidden, new Vocabulary(words.stream().sorted().toList(), hint));
    }

    /** The same field, free to hold any value. */
    public Field unlimited() {
        return new Field(name, type, hidden);
    }

    @Override
    public String toString() {
        return name + " " + type;
    }
}
