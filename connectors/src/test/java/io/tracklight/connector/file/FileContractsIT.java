package io.tracklight.connector.file;

import io.tracklight.node.ReceiverType;
import io.tracklight.node.SenderType;
import io.tracklight.testkit.contract.Downstream;
import io.tracklight.testkit.contract.Lines;
import io.tracklight.testkit.contract.ReceiverContract;
import io.tracklight.testkit.contract.SenderContract;
import io.tracklight.testkit.contract.Upstream;
import io.tracklight.testkit.net.Link;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Nested;

class FileContractsIT {
    private static Upstream appendingTo(Path file, String keys) throws IOException {
        Files.createDirectories(file.getParent());
        Files.createFile(file);
        return new Upstream() {
            @Override
            public String keys() {
                return keys;
            }

            @Override
            public Optional<Link> link() {
                return Optional.empty();
            }

            @Override
            public void publish(List<String> lines) throws IOException {
                Files.writeString(file, Lines.text(lines), StandardOpenOption.APPEND);
            }

            @Override
            public boolean redelivers() {
                return true;
            }
        };
    }

    @Nested
    class WatchedFolder extends ReceiverContract {
        @Override
        protected ReceiverType type() {
            return new TextFileReceiver();
        }

        @Override
        protected Upstream upstream(Path folder) throws IOException {
            return appendingTo(folder.resolve("in/a.csv"), "'directoryPath': 'in'");
        }
    }

    @Nested
    class SingleFile extends ReceiverContract {
        @Override
        protected ReceiverType type() {
            return new SingleTextFileReceiver();
        }

        @Override
        protected Upstream upstream(Path folder) throws IOException {
            return appendingTo(folder.resolve("a.csv"), "'filePath': 'a.csv'");
        }
    }

    @Nested
    class Sending extends SenderContract {
        @Override
        protected SenderType type() {
            return new FileSender();
        }

        @Override
        protected Downstream downstream(Path folder) {
            return new Downstream() {
                @Override
                public String keys() {
                    return "'filePath': 'out.csv'";
                }

                @Override
                public Optional<Link> link() {
                    return Optional.empty();
                }

                @Override
                public List<String> received() throws IOException {
                    return Files.readAllLines(folder.resolve("out.csv"));
                }
            };
        }
    }
}
