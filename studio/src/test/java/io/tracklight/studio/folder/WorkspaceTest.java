package io.tracklight.studio.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.studio.Caller;
import io.tracklight.studio.Studio;
import io.tracklight.studio.StudioOptions;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkspaceTest {
    @TempDir
    Path outside;

    private Path folder;
    private Workspace workspace;

    @BeforeEach
    void open() throws IOException {
        folder = Files.createDirectory(outside.resolve("models"));
        Files.writeString(outside.resolve("private.txt"), "private");
        Files.createSymbolicLink(folder.resolve("link.txt"), outside.resolve("private.txt"));
        Files.createSymbolicLink(folder.resolve("up"), outside);
        Files.createSymbolicLink(folder.resolve("dangling"), outside.resolve("absent"));
        workspace = new Workspace(folder);
    }

    @AfterEach
    void close() throws IOException {
        workspace.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../private.txt",
                "link.txt",
                "up/private.txt",
                "up/new.txt",
                "dangling",
                "absent/../../private.txt",
                "absent/../link.txt",
                ".tracklight/studio/lock",
                ".git/hooks/pre-commit"
            })
    void opensNothingHiddenOrOutside(String path) {
        assertThatThrownBy(() -> workspace.read(path)).hasMessageContaining("outside the studio's folder");
        assertThatThrownBy(() -> workspace.save(path, "new", null)).hasMessageContaining("outside the studio's folder");
        assertThat(outside.resolve("private.txt")).hasContent("private");
    }

    @Test
    void aSaveNeverOverwritesAChangeMadeElsewhere() throws IOException {
        String first = workspace.save("fleet/a.streaming", "one", null);
        assertThatThrownBy(() -> workspace.save("fleet/a.streaming", "two", null))
                .hasMessageContaining("exists already");
        Path file = Files.writeString(folder.resolve("fleet/a.streaming"), "eno");
        assertThatThrownBy(() -> workspace.save("fleet/a.streaming", "two", first))
                .hasMessageContaining("changed elsewhere");
        assertThat(file).hasContent("eno");

        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        workspace.save(
                "fleet/a.streaming", "两", workspace.read("fleet/a.streaming").version());
        assertThat(workspace.read("fleet/a.streaming").text()).isEqualTo("两");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(folder.resolve("fleet").toFile().list()).containsExactly("a.streaming");
    }

    @Test
    void refusesTextThatASaveWouldGarble() throws IOException {
        Files.write(folder.resolve("gbk.streaming"), "接收器".getBytes(Charset.forName("GBK")));
        assertThatThrownBy(() -> workspace.read("gbk.streaming")).hasMessageContaining("not UTF-8");
    }

    @Test
    void oneStudioAtATimeHasAFolder() {
        assertThatThrownBy(() -> new Workspace(folder)).hasMessageContaining("already");
    }

    @Test
    void pagesListAndSaveWhatTheFolderHolds() throws IOException {
        Path other = Files.createDirectory(outside.resolve("other"));
        Files.createSymbolicLink(other.resolve("up"), outside);
        try (Studio studio = new Studio(StudioOptions.of(other))) {
            Caller page = Caller.of(studio).withToken(studio.tokens().owner());
            assertThat(page.send("PUT", "/api/files/a%20b/c+d%25.streaming", "{\"text\":\"{}\"}")
                            .status())
                    .isEqualTo(200);
            assertThat(page.get("/api/files").json().findValuesAsText("path")).containsExactly("a b/c+d%.streaming");
            assertThat(page.send("PUT", "/api/files/e.streaming", "{}").body()).contains("no `text`");
            assertThat(page.send("PUT", "/api/files/e.streaming", "{").status()).isEqualTo(400);
        }
    }
}
