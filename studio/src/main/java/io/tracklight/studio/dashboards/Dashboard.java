package io.tracklight.studio.dashboards;

import static io.tracklight.studio.web.WebServer.required;

import io.tracklight.studio.web.Refusal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the user has made: a name, and widgets in reading order. */
record Dashboard(String name, List<Widget> widgets) {
    private static final int MOST_WIDGETS = 100;

    Dashboard checked() {
        if (required(name, "name").isBlank()) {
            throw new Refusal(400, "A dashboard needs a name.");
        } else if (required(widgets, "widgets").size() > MOST_WIDGETS) {
            throw new Refusal(400, "A dashboard has at most " + MOST_WIDGETS + " widgets.");
        }
        Widget.checkLength(name);
        Set<String> ids = new HashSet<>();
        for (Widget widget : widgets) {
            required(widget, "widgets").check();
            if (!ids.add(widget.id())) {
                throw new Refusal(400, "Two widgets have the `id` " + widget.id() + ".");
            }
        }
        return this;
    }

    boolean shows(String layer) {
        return widgets.stream().anyMatch(widget -> widget.layers().contains(layer));
    }
}
