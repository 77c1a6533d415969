package io.tracklight.it.newcomer;

import io.tracklight.it.Tracklight;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A Markdown page of the checkout, as far as it shows what to type. */
public record Page(String text) {
    private static final Pattern BLOCK = Pattern.compile(
            "(?:as `([^`]+)`:\n\n)?^```(\\w+)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?",
            Pattern.DOTALL | Pattern.MULTILINE);
    private static final Pattern COMMAND = Pattern.compile("`((?:\\./)?tracklight [^`]+)`");

    /**
     * A fenced block.
     *
     * @param file where the reader is told to save it, by a line before it that ends in {@code as `NAME`:}
     * @param output a {@code text} block that follows at once
     */
    public record Block(Optional<String> file, String language, String text, Optional<String> output) {
        private static Block of(MatchResult found) {
            return new Block(
                    Optional.ofNullable(found.group(1)),
                    found.group(2),
                    found.group(3),
                    Optional.ofNullable(found.group(4)));
        }
    }

    public static Page read(String name) throws IOException {
        return new Page(Files.readString(Tracklight.ROOT.resolve(name)));
    }

    /** The first command of the README, with what it prints. */
    static Block mainExample() throws IOException {
        return read("README.md").first("sh");
    }

    /** The commands within a piece of text. */
    static List<String> commandsIn(String text) {
        return COMMAND.matcher(text).results().map(found -> found.group(1)).toList();
    }

    public List<Block> blocks() {
        return BLOCK.matcher(text).results().map(Block::of).toList();
    }

    /** The commands of the first block that has those words. */
    public String command(String words) {
        return blocks().stream()
                .filter(block -> block.language().equals("sh") && block.text().contains(words))
                .findFirst()
                .orElseThrow()
                .text();
    }

    Block first(String language) {
        return blocks().stream()
                .filter(block -> block.language().equals(language))
                .findFirst()
                .orElseThrow();
    }

    List<String> tableRows() {
        return text.lines().filter(line -> line.startsWith("| ")).toList();
    }
}
