package io.tracklight.plan;

import java.util.Comparator;
import java.util.List;

/** The passwords and tokens of a model. Every message and dead letter passes through {@link #hide}. */
public record Secrets(List<String> values) {
    public static final Secrets NONE = new Secrets(List.of());

    public Secrets {
        // Longest first, or a secret that contains another would show in part.
        values = values.stream()
                .filter(value -> !value.isEmpty())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    public String hide(String text) {
        String hidden = text;
        for (String value : values) {
            hidden = hidden.replace(value, "***");
        }
        return hidden;
    }

    @Override
    public String toString() {
        return values.size() + " secrets";
    }
}
