package io.tracklight.expression;

import static io.tracklight.data.FieldType.TEXT;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds docs/expressions.md to the code. {@code -Dtracklight.updateDocs=true} rewrites its function tables. */
class ManualTest {
    private static final Path PAGE = Path.of(System.getProperty("tracklight.root"), "docs", "expressions.md");

    @Test
    void functionTablesComeFromTheDeclarations() throws IOException {
        StringBuilder tables = new StringBuilder("<!-- functions -->\n");
        for (Builtins.Group group : Builtins.GROUPS) {
            tables.append("| ").append(group.title()).append(" | Gives |\n| --- | --- |\n");
            group.functions().forEach(f -> tables.append("| `" + f.signature() + "` | " + f.help() + " |\n"));
            tables.append('\n');
        }
        String expected = Files.readString(PAGE)
                .replaceFirst("(?s)<!-- functions -->.*(?=<!-- end of)", Matcher.quoteReplacement(tables.toString()));
        if (Boolean.getBoolean("tracklight.updateDocs")) {
            Files.writeString(PAGE, expected);
        }
        assertThat(Files.readString(PAGE)).contains(tables);
    }

    @Test
    void examplesGiveTheValuesShown() throws IOException {
        Pattern example = Pattern.compile("\\| `(.*)` \\| (?:`(.*)`|null) \\|");
        int count = 0;
        boolean inExamples = false;
        for (String line : Files.readAllLines(PAGE)) {
            if (inExamples && line.startsWith("| `")) {
                Matcher cells = example.matcher(line);
                assertThat(cells.matches()).as(line).isTrue();
                assertThat(Table.BUS.values(cells.group(1), TEXT)).as(line).containsExactly(cells.group(2));
                count++;
            }
            inExamples = line.startsWith("| Example") || (inExamples && !line.isEmpty());
        }
        assertThat(count).isGreaterThan(20);
    }
}
