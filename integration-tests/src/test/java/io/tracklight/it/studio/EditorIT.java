package io.tracklight.it.studio;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Keyboard;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import io.tracklight.it.Tracklight;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EditorIT {
    /** As iServer saves a model, with its slips, and with what a trip through JavaScript's own JSON would change. */
    private static final String ISERVER = """
            \uFEFF{
            \t"version": 9000, // from iServer
            \t"sparkParameter": {"checkPointDir": "tmp", "interval": 5000},
            \t"tracklight": {"stormConfig": {"10": 9007199254740993, "2": 1.50e3}},
            \t"stream": {"nodeDic": {
            \t\t"20": {
            \t\t\t"url": "127.0.0.1", "port": "61616", "queueName": "buses", "username": "me", "password": "hunter22",
            \t\t\t"jdniName": "org.apache.activemq.jndi.ActiveMQInitialContextFactory",
            \t\t\t"reader": {"separator": ",", "isJsonArray": "false", "className": "com.supermap.bdt.streaming.formatter.CSVFormatter"},
            \t\t\t"metadata": {"title": "\\u516c\\u4ea4", "epsg": 4326, "featureType": "POINT", "bitmap$0": false, "fieldInfos": [
            \t\t\t\t{"name": "X", "source": "0", "nType": "DOUBLE"},
            \t\t\t\t{"name": "Y", "source": "1", "nType": "DOUBLE"}
            \t\t\t]},
            \t\t\t"name": "Buses", "caption": "", "description": null, "prevNodes": [], "nextNodes": ["East"],
            \t\t\t"className": "com.supermap.bdt.streaming.receiver.JMSReceiver "
            \t\t},
            \t\t"East": {"Filter ": "[X] > 100", "vendorNote": {"kept": [1.0]}, "className": "com.supermap.bdt.streaming.filter.FeatureFilter"},
            \t\t"3": {"prevNodes": ["East"], "className": "com.supermap.bdt.streaming.sender.ConsoleSender"}
            \t}}
            }
            """.replace("\n", "\r\n");

    private static final String SHIPS = """
            {"stream": {"nodeDic": {
              "Ships": {"className": "SingleTextFileReceiver", "filePath": "ships.csv",
                "reader": {"className": "CSVFormatter"},
                "metadata": {"idFieldName": "id", "fieldInfos": [
                  {"name": "id", "source": "0", "nType": "TEXT"},
                  {"name": "x", "source": "1", "nType": "DOUBLE"},
                  {"name": "y", "source": "2", "nType": "DOUBLE"}]}},
              "Zones": {"className": "GeoTaggerMapper", "prevNodes": ["Ships"]},
              "Screen": {"className": "ConsoleSender", "prevNodes": ["Zones"]}}}}
            """;

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @RegisterExtension
    final Browser browser = new Browser();

    private EditorPage open(String model) {
        return new EditorPage(browser.open(RunningStudio.start(tracklight).link("editor/" + model)));
    }

    @Test
    void anIServerModelChangesOnlyWhereItIsEdited() throws IOException {
        Path file = tracklight.write("buses.streaming", ISERVER);
        EditorPage editor = open("buses.streaming").settle();
        Page page = editor.page();

        editor.select("20").set("port", "61617");
        assertThat(editor.field("password")).hasAttribute("type", "password");
        assertThat(editor.field("userName")).hasValue("me");
        editor.select("East").set("filter", "[Z] > 120");
        assertThat(editor.node("East")).containsText("1 error");
        assertThat(editor.field("filter")).hasAttribute("aria-invalid", "true");
        assertThat(page.locator(".field-problem")).containsText("Unknown field Z");
        editor.field("filter").fill("[x");
        page.keyboard().press("Enter");
        page.keyboard().type(" > 120");
        assertThat(editor.node("East")).not().containsText("error");
        editor.node("East").press("ArrowRight");
        editor.save();

        String edited = ISERVER.replace("61616", "61617").replace("> 100", "> 120");
        assertThat(Files.readString(file)).isEqualTo(edited);

        editor.button("JSON").click();
        page.locator(".CodeMirror").click();
        page.keyboard().press("Control+End");
        page.keyboard().insertText("// mine");
        Browser.screenshot(page, "editor-json");
        Files.writeString(file, ISERVER);
        page.keyboard().press("Control+s");
        assertThat(page.getByRole(AriaRole.DIALOG)).containsText("changed elsewhere");
        assertThat(Files.readString(file)).isEqualTo(ISERVER);
        editor.button("Overwrite it").click();
        assertThat(page.locator(".page-header [role=status]")).hasText("Saved");
        assertThat(Files.readString(file)).isEqualTo(edited + "// mine");
    }

    @Test
    void aModelIsDrawnTriedOnSamplesAndGuarded() throws IOException {
        EditorPage editor = open("").create("iss");
        Page page = editor.page();
        editor.drag("HttpReceiver", "ISS", 1, 0).set("url", "http://127.0.0.1:1/iss");
        editor.drag("ReverseGeocodeMapper", "City", 1, 1).link("ISS", "City");
        assertThat(editor.refusal()).containsText("ISS cannot feed City");
        assertThat(editor.refusal()).containsText("point");
        Browser.screenshot(page, "editor-refusal");

        editor.select("ISS").paste("""
                {"name": "iss", "latitude": 49.01, "longitude": 8.41}
                {"name": "iss", "latitude": 52.52, "longitude": 13.41}
                """).detectFields();
        editor.addField("lit", "visibility", "TEXT").link("ISS", "City");
        assertThat(editor.recordsOf("City")).containsText(new String[] {"Karlsruhe", "Berlin"});

        editor.link("City", "ISS");
        assertThat(editor.refusal()).containsText("cannot have an input");
        assertThat(editor.button("Link anyway")).isHidden();

        Keyboard keys = page.keyboard();
        editor.select("City");
        keys.press("/");
        keys.type("notif");
        keys.press("Enter");
        assertThat(editor.node("NotificationSender")).isFocused();
        keys.press("Shift+Tab");
        keys.press("l");
        keys.press("ArrowDown");
        keys.press("Enter");
        editor.settle().select("NotificationSender").set("title", "Over [place]");
        assertThat(editor.recordsOf("NotificationSender").first()).containsText("Over Karlsruhe");

        editor.select("City");
        keys.press("Delete");
        assertThat(editor.node("City")).hasCount(0);
        keys.press("Control+z");
        assertThat(editor.recordsOf("NotificationSender")).hasCount(2);
        keys.press("Control+Shift+z");
        assertThat(editor.node("City")).hasCount(0);
        keys.press("Control+z");

        page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName("Models"))
                .click();
        page.getByRole(AriaRole.DIALOG)
                .getByText("Save", new Locator.GetByTextOptions().setExact(true))
                .click();
        assertThat(page.locator(".model-cards")).containsText("iss.streaming");
        assertThat(tracklight.run("check", "iss.streaming").exitsWith(0).err()).doesNotContain("warning");
    }

    @Test
    void drawnFencesAreSavedAsAFileThatTheNodeUses() throws IOException {
        tracklight.write("port/ships.streaming", SHIPS);
        EditorPage editor = open("port/ships.streaming").settle();
        Page page = editor.page();

        editor.paste("west,3.9,51.95\nmiddle,4.1,51.95\neast,4.3,51.95").select("Zones");

        editor.button("Draw fences on a map").click();
        Locator dots = page.locator(".sample-dot");
        for (int[] corner : new int[][] {{-60, -50}, {70, -60}, {60, 50}, {-70, 60}, {-60, -50}}) {
            clickNear(dots.nth(1), corner[0], corner[1]);
        }
        page.getByLabel("Name of fence 1").fill("Berth <b>");
        editor.button("Circle").click();
        clickNear(dots.nth(2), -20, 0);
        clickNear(dots.nth(2), -20, 45);
        Browser.screenshot(page, "editor-fences");
        editor.button("Save fences").click();
        assertThat(page.getByRole(AriaRole.DIALOG)).hasCount(0);

        assertThat(editor.field("connection.info.0.server")).hasValue("ships-fences.geojson");
        assertThat(editor.recordsOf("Zones")).containsText(new String[] {"OUTSIDE", "Berth <b>", "Fence 2"});

        editor.button("Draw fences on a map").click();
        editor.button("Remove fence 2").click();
        editor.button("Save fences").click();
        assertThat(page.getByRole(AriaRole.DIALOG)).hasCount(0);
        assertThat(editor.recordsOf("Zones")).containsText(new String[] {"OUTSIDE", "Berth <b>", "OUTSIDE"});
        assertThat(tracklight.folder().resolve("port/ships-fences.geojson"))
                .content()
                .contains("Polygon")
                .doesNotContain("Point");
    }

    private static void clickNear(Locator place, int right, int down) {
        var box = place.boundingBox();
        place.page().mouse().click(box.x + box.width / 2 + right, box.y + box.height / 2 + down);
    }
}
