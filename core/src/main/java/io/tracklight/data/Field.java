package io.tracklight.data;

/**
 * One column of a stream.
 *
 * @param hidden the column serves a {@link Role} only: models cannot name it, and senders do not write it
 */
public record Field(String name, FieldType type, boolean hidden) {
    public Field(String name, FieldType type) {
        this(name, type, false);
    }

    public Field hide() {
        return new Field(name, type, true);
    }

    @Override
    public String toString() {
        return name + " " + type;
    }
}
