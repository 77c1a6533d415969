package io.tracklight.it.studio;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;

/** Works the Editor page with the mouse and the keyboard, as a user does. */
public record EditorPage(Page page) {
    /** Makes an empty model from the list of models, which the page shows, and opens it. */
    public EditorPage create(String name) {
        button("New model").click();
        page.getByRole(AriaRole.DIALOG).locator("[name=name]").fill(name);
        button("Create").click();
        return settle();
    }

    /** Waits until the server has answered all that the page has asked. */
    public EditorPage settle() {
        page.locator(".editor[aria-busy=false]").waitFor();
        return this;
    }

    public Locator button(String name) {
        return Controls.named(page, AriaRole.BUTTON, name);
    }

    public Locator node(String name) {
        return page.locator("[data-node='" + name + "'] .node-face");
    }

    /** A control of the selected node's form, by a key such as {@code metadata.fieldInfos.0.name}. */
    public Locator field(String key) {
        return page.locator("tl-inspector [data-key='" + key + "']");
    }

    public Locator refusal() {
        return page.locator("tl-canvas").getByRole(AriaRole.ALERT);
    }

    /** Drags a node from the palette into one of three columns and six rows, from 0, and names it. It is then selected. */
    public EditorPage drag(String className, String name, int column, int row) {
        page.getByLabel("Search nodes").fill(className);
        BoundingBox graph = page.locator("tl-model-graph").boundingBox();
        page.locator("[data-kind=" + className + "]").hover();
        dragTo(graph.x + graph.width * (column + 0.5) / 3, graph.y + graph.height * (row + 0.6) / 6.2);
        assertThat(page.locator(".inspector-head")).containsText(className);
        assertThat(page.locator(".node-face[aria-pressed=true]")).isFocused();
        page.getByLabel("Search nodes").clear();
        page.locator(".inspector-head input").fill(name);
        page.keyboard().press("Enter");
        assertThat(node(name)).isVisible();
        return this;
    }

    /** Drags a link, which may be {@linkplain #refusal refused}. */
    public EditorPage link(String from, String to) {
        button("Link from " + from).hover();
        BoundingBox target = node(to).boundingBox();
        dragTo(target.x + target.width / 2, target.y + target.height / 2);
        return settle();
    }

    private void dragTo(double x, double y) {
        page.mouse().down();
        page.mouse().move(x, y, new Mouse.MoveOptions().setSteps(2));
        page.mouse().up();
    }

    public EditorPage select(String name) {
        node(name).click();
        assertThat(node(name)).hasAttribute("aria-pressed", "true");
        return this;
    }

    /** Types or chooses a value in the selected node's form, which it unfolds where the key is folded away. */
    public EditorPage set(String key, String value) {
        if (field(key).count() == 0) {
            String object = key.substring(0, Math.max(0, key.lastIndexOf('.')));
            page.locator("[data-more='" + object + "']").click();
        }
        if (field(key).evaluate("control => control.tagName").equals("SELECT")) {
            field(key).selectOption(value);
        } else {
            field(key).fill(value);
        }
        return this;
    }

    /** Adds a row to the selected receiver's table of fields. */
    public EditorPage addField(String name, String source, String type) {
        int row = page.locator("[data-key^='metadata.fieldInfos.'][data-key$='.nType']")
                .count();
        String item = "metadata.fieldInfos." + row;
        page.locator("[data-add='metadata.fieldInfos']").click();
        assertThat(field(item + ".name")).isFocused();
        return set(item + ".name", name).set(item + ".source", source).set(item + ".nType", type);
    }

    /** Gives sample records to the selected receiver, or to the one above the selected node. */
    public EditorPage paste(String records) {
        showSamples().locator("textarea").fill(records);
        return settle();
    }

    private Locator showSamples() {
        Locator panel = page.locator("tl-samples");
        if (!panel.isVisible()) {
            page.getByRole(AriaRole.TAB).getByText("Sample records").click();
        }
        return panel;
    }

    /** Has that receiver's reader and fields set from its sample. */
    public EditorPage detectFields() {
        button("Detect fields").click();
        assertThat(field("metadata.fieldInfos.0.name")).isVisible();
        return settle();
    }

    /** The rows of the sample records that leave a node. */
    public Locator recordsOf(String name) {
        select(name).settle();
        return showSamples().getByLabel("Records out of " + name).locator("tbody tr");
    }

    public EditorPage save() {
        page.keyboard().press("Control+s");
        assertThat(page.locator(".page-header [role=status]")).hasText("Saved");
        return this;
    }

    /** Saves and starts the model, and waits for the Runs page. */
    public void run() {
        button("Run").click();
        page.waitForURL(url -> url.contains("#/runs/"));
    }
}
