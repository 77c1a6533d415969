package io.tracklight.compiler.parse;

import io.tracklight.compiler.ModelText;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Json;
import io.tracklight.model.JsonReader;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The settings that one model's settings files define by name, and that its nodes {@code use}. */
public final class NamedSettings {
    /** Opens a file that a model names. */
    @FunctionalInterface
    public interface Opener {
        /** Empty where the failure has been reported. */
        Optional<ModelText> open(Text path, String folder);
    }

    private final Variables variables;
    private final Diagnostics diagnostics;
    private final Map<String, Json.Member> defined = new LinkedHashMap<>();
    private final Map<String, String> folders = new HashMap<>();
    private boolean allRead = true;

    NamedSettings(Variables variables, Diagnostics diagnostics) {
        this.variables = variables;
        this.diagnostics = diagnostics;
    }

    void load(Optional<ModelText> file, SecretFinder secrets) {
        Json json = file.flatMap(source -> JsonReader.read(source.file(), source.text(), diagnostics))
                .orElse(null);
        if (json instanceof Json.Members entries) {
            folders.put(file.orElseThrow().file(), file.orElseThrow().folder());
            secrets.search(entries, List.of());
            entries.members().forEach(this::define);
            return;
        }
        allRead = false;
        if (json != null) {
            diagnostics.error(
                    json.span(),
                    "a settings file must be an object, not " + json.describe(),
                    "it looks like `{\"NAME\": {\"className\": ..., \"port\": ...}}`");
        }
    }

    private void define(Json.Member entry) {
        Text name = entry.key().strip();
        Json.Member earlier = defined.putIfAbsent(name.value(), entry);
        if (earlier != null) {
            diagnostics.error(
                    name.span(),
                    "the settings " + Spelling.quote(name.value()) + " are defined twice",
                    "the other is at " + earlier.key().span() + "; rename one of them");
        }
    }

    /** Where the relative paths of each settings file start, by the file's name in spans. */
    Map<String, String> folders() {
        return folders;
    }

    /** The node's keys over those that it uses. Empty where these cannot be had, which has been reported. */
    Optional<Json.Members> apply(Json.Members node) {
        Json use = node.find(ModelKeys.USE.name()).map(Json.Member::value).orElse(null);
        if (!(use instanceof Json.Literal literal) || use.isNull()) {
            return Optional.of(node);
        }
        Text name = literal.text().strip();
        Json.Member entry = defined.get(name.value());
        if (entry != null && variables.fill(entry.value()) instanceof Json.Members base) {
            return Optional.of(overlay(base, node));
        }
        if (entry != null) {
            diagnostics.error(entry.value().span(), "named settings must be an object", "write a node's keys in it");
        } else if (allRead) {
            diagnostics.error(
                    name.span(),
                    "no settings are named " + Spelling.quote(name.value()),
                    defined.isEmpty()
                            ? "name the file that defines them in `tracklight.settingsFiles`"
                            : Spelling.hint(name.value(), defined.keySet(), "named settings"));
        }
        return Optional.empty();
    }

    /** Objects merge key by key. Any other value takes the place of the one beneath, and null removes it. */
    private static Json.Members overlay(Json.Members base, Json.Members over) {
        List<Json.Member> members = new ArrayList<>();
        for (Json.Member member : base.members()) {
            if (over.find(member.key().value().strip()).isEmpty()) {
                members.add(member);
            }
        }
        for (Json.Member member : over.members()) {
            Json beneath = base.find(member.key().value().strip())
                    .map(Json.Member::value)
                    .orElse(null);
            members.add(
                    beneath instanceof Json.Members inner && member.value() instanceof Json.Members outer
                            ? new Json.Member(member.key(), overlay(inner, outer))
                            : member);
        }
        return new Json.Members(members, over.span());
    }
}
