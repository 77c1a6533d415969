package io.tracklight.studio.editor;

import static io.tracklight.studio.web.WebServer.required;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.tracklight.compiler.ModelText;
import io.tracklight.compiler.guess.ReceiverGuess;
import io.tracklight.node.Causes;
import io.tracklight.studio.access.Need;
import io.tracklight.studio.folder.Workspace;
import io.tracklight.studio.web.Refusal;
import io.tracklight.studio.web.Routes;
import io.tracklight.studio.web.WebServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Editor page's part of the API. */
public final class EditorRoutes implements Routes {
    private final Workspace workspace;
    private final Layouts layouts;

    /**
     * A question about a model that need not be saved.
     *
     * @param path where it will be saved, which is where its relative paths start
     * @param linked its text with a new link into the node {@code to}
     */
    record Question(
            @Nullable String path,
            @Nullable String text,
            @Nullable String linked,
            @Nullable String to,
            @Nullable Map<String, @Nullable String> samples) {}

    public EditorRoutes(Workspace workspace) {
        this.workspace = workspace;
        this.layouts = new Layouts(workspace);
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/api/nodes", request -> request.json(Declarations.installed()), Need.OWNER);
        routes.post("/api/editor/check", this::check, Need.OWNER);
        routes.post("/api/editor/link", this::link, Need.OWNER);
        routes.post("/api/editor/preview", this::preview, Need.OWNER);
        routes.post("/api/editor/guess", EditorRoutes::guess, Need.OWNER);
        routes.get(
                "/api/editor/layouts/<path>",
                request -> request.json(layouts.of(request.pathParam("path"))),
                Need.OWNER);
        routes.put("/api/editor/layouts/<path>", this::keepLayout, Need.OWNER);
    }

    private void check(Context request) throws IOException {
        Question question = request.bodyAsClass(Question.class);
        request.json(
                Check.of(draft(question.path, question.text), System.getenv().keySet()));
    }

    private void link(Context request) throws IOException {
        Question question = request.bodyAsClass(Question.class);
        request.json(LinkVerdict.of(
                draft(question.path, question.text),
                draft(question.path, required(question.linked, "linked")),
                required(question.to, "to")));
    }

    private void preview(Context request) throws IOException {
        Question question = request.bodyAsClass(Question.class);
        Map<String, String> samples = new HashMap<>();
        required(question.samples, "samples").forEach((receiver, records) -> samples.put(receiver, sample(records)));
        request.json(Preview.of(draft(question.path, question.text).sketch(), samples));
    }

    private static void guess(Context request) {
        String records = sample(request.bodyAsClass(Question.class).text);
        try {
            request.json(ReceiverGuess.ofText(records, said -> {}));
        } catch (IOException e) {
            throw new Refusal(422, "No fields were found: " + Causes.of(e) + ".");
        }
    }

    private void keepLayout(Context request) throws IOException {
        Map<String, Layouts.Point> positions = WebServer.JSON.readValue(request.body(), new TypeReference<>() {});
        layouts.keep(request.pathParam("path"), required(positions, "positions"));
        request.status(204);
    }

    private static String sample(@Nullable String records) {
        String text = required(records, "text");
        if (text.length() > Preview.MOST_CHARACTERS) {
            throw new Refusal(413, "A sample may have a million characters at most. A few records are enough.");
        }
        return text;
    }

    private Draft draft(@Nullable String path, @Nullable String text) throws IOException {
        String name = required(path, "path");
        Path file = workspace.resolve(name);
        Path folder = file.equals(workspace.root()) ? file : requireNonNull(file.getParent());
        return new Draft(new ModelText(name, folder.toString(), required(text, "text")), workspace::holds);
    }
}
