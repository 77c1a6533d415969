package io.tracklight.it.studio;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A command that has opened a studio, and what it printed. The address has no slash at its end. */
public record RunningStudio(Command command, String address, String token) {
    private static final Pattern LINK = Pattern.compile("(http://\\S+)/\\?token=([\\w-]+)\\S*\n");

    /** Starts {@code tracklight studio} on a free port, in the test's folder. */
    public static RunningStudio start(Tracklight tracklight, String... options) {
        return of(tracklight.start(List.of("studio", "--port", "0"), options));
    }

    public static RunningStudio of(Command command) {
        Matcher link = LINK.matcher(
                command.awaitThat(started -> LINK.matcher(started.err()).find()).err());
        assertThat(link.find()).isTrue();
        return new RunningStudio(command, link.group(1), link.group(2));
    }

    /** The owner's link to a page, such as {@code editor/harbour.streaming}. */
    public String link(String page) {
        return address + "/?token=" + token + "#/" + page;
    }
}
