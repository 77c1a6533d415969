package io.tracklight.model;

import io.tracklight.node.Internal;
import java.util.List;
import java.util.Optional;

/** A JSON value that knows where it stands in its file. */
@Internal
public sealed interface Json {
    Span span();

    /** What it is, in a user's words, such as {@code a list}. */
    String describe();

    default boolean isNull() {
        return this instanceof Literal literal && literal.kind() == Literal.Kind.NULL;
    }

    /** One key of an object with its value. */
    record Member(Text key, Json value) {
        /** Real models differ from their own reference in letter case and in spaces around a key. */
        public boolean isNamed(String name) {
            return key.value().strip().equalsIgnoreCase(name);
        }
    }

    /** An object, with its members in their order. */
    record Members(List<Member> members, Span span) implements Json {
        public Optional<Member> find(String name) {
            return members.stream().filter(member -> member.isNamed(name)).findFirst();
        }

        @Override
        public String describe() {
            return "an object";
        }
    }

    /** An array. */
    record Items(List<Json> items, Span span) implements Json {
        @Override
        public String describe() {
            return "a list";
        }
    }

    /** A string without its quotes and escapes, or a number, boolean or null as it is written. */
    record Literal(Kind kind, Text text) implements Json {
        /** The sorts of literal. */
        public enum Kind {
            STRING,
            NUMBER,
            BOOLEAN,
            NULL
        }

        @Override
        public Span span() {
            return text.span();
        }

        @Override
        public String describe() {
            return text.value().isBlank() ? "empty text" : Spelling.quote(text.value());
        }
    }
}
