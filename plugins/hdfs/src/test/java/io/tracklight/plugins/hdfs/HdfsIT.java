package io.tracklight.plugins.hdfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.connector.file.TextFileReceiver;
import io.tracklight.node.ReceiverType;
import io.tracklight.store.Folder;
import io.tracklight.store.Location;
import io.tracklight.store.Store;
import io.tracklight.testkit.contract.ReceiverContract;
import io.tracklight.testkit.contract.Upstream;
import io.tracklight.testkit.net.TcpProxy;
import io.tracklight.testkit.storage.DroppedFiles;
import io.tracklight.testkit.storage.MiniHdfs;
import io.tracklight.testkit.storage.StoreContract;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HdfsIT {
    @AutoClose
    static MiniHdfs hdfs;

    private final String path = "my tracks/" + UUID.randomUUID();

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        hdfs = new MiniHdfs(folder);
    }

    private Location location() {
        return Location.parse(hdfs.url(path)).orElseThrow();
    }

    @Test
    void aFileKeepsItsKeyThroughARename() throws IOException {
        Store store = new HdfsStore(location());
        Folder folder = location().folder();
        store.put("a.log", new byte[3], false);
        store.put("below/b.log", new byte[3], false);
        long key = folder.find("a.log").key();

        store.rename("a.log", "a.log.1");

        assertThat(folder.find("a.log")).isNull();
        assertThat(folder.list(name -> true))
                .singleElement()
                .returns("a.log.1", Folder.Entry::name)
                .returns(key, Folder.Entry::key);
    }

    @Test
    void whatIsNoFolderIsNamed() throws IOException {
        new HdfsStore(location()).put("a.csv", new byte[3], false);

        assertThatThrownBy(() -> location().resolve("a.csv").folder().list(name -> true))
                .isInstanceOf(NotDirectoryException.class);
        assertThatThrownBy(() -> location().resolve("none").folder().list(name -> true))
                .isInstanceOf(NoSuchFileException.class)
                .hasMessage(hdfs.url(path + "/none"));
    }

    @Nested
    class State extends StoreContract {
        @Override
        protected Store open() {
            return new HdfsStore(location());
        }

        @Test
        void whatIsWrittenOutlivesItsWriterWithoutASync() throws IOException {
            try (Store.Output out = open().create("journal/1")) {
                out.write(random(5000));

                assertHolds(open(), "journal/1", random(5000));
            }
        }
    }

    @Nested
    class Input extends ReceiverContract {
        @Override
        protected ReceiverType type() {
            return new TextFileReceiver();
        }

        @Override
        protected Upstream upstream(Path folder) throws IOException {
            TcpProxy nameNode = new TcpProxy(hdfs.port());
            return new DroppedFiles(new HdfsStore(location()), "hdfs://" + nameNode.address() + "/" + path, nameNode);
        }
    }
}
