package io.tracklight.plugins.hdfs;

import io.tracklight.store.LeasedStore;
import io.tracklight.store.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/** A topology's state in HDFS. */
final class HdfsStore extends LeasedStore {
    private final Location root;
    private final Cluster cluster;

    /** A change to one file or folder. */
    @FunctionalInterface
    private interface Change {
        void make(DistributedFileSystem files, Path path) throws IOException;
    }

    HdfsStore(Location root) {
        this.root = root;
        this.cluster = new Cluster(root);
    }

    private void change(String name, Change change) throws IOException {
        mayChange(name);
        cluster.call(name, (files, path) -> {
            change.make(files, path);
            return path;
        });
    }

    @Override
    public Output create(String name) throws IOException {
        mayChange(name);
        return new FlushingOutput(name, cluster.call(name, (files, path) -> files.create(path, false)));
    }

    @Override
    public void put(String name, byte[] content, boolean durable) throws IOException {
        change(name, (files, path) -> {
            String suffix = Long.toHexString(ThreadLocalRandom.current().nextLong());
            Path draft = new Path(path.getParent(), "." + path.getName() + "." + suffix);
            try (FSDataOutputStream out = files.create(draft, false)) {
                out.write(content);
                if (durable) {
                    out.hsync();
                }
            }
            files.rename(draft, path, Rename.OVERWRITE);
        });
    }

    @Override
    public InputStream read(String name, long offset) throws IOException {
        return new GrowingInput(cluster, name, offset);
    }

    @Override
    public byte[] get(String name) throws IOException {
        // No further than one opening reaches, or the end of a new version could follow the start of the old.
        try (GrowingInput in = new GrowingInput(cluster, name, 0)) {
            return in.readNBytes(Math.toIntExact(in.length()));
        }
    }

    @Override
    public long size(String name) throws IOException {
        try (GrowingInput in = new GrowingInput(cluster, name, 0)) {
            return in.length();
        }
    }

    @Override
    public List<String> list(String folder) throws IOException {
        try {
            return Stream.of(cluster.call(folder, (files, path) -> files.listStatus(path)))
                    .map(entry -> entry.getPath().getName())
                    .filter(name -> !name.startsWith("."))
                    .sorted()
                    .toList();
        } catch (NoSuchFileException absent) {
            return List.of();
        }
    }

    @Override
    public void delete(String name) throws IOException {
        change(name, (files, path) -> files.delete(path, true));
    }

    @Override
    public void rename(String folder, String newName) throws IOException {
        Path target = cluster.call(newName, (files, path) -> path);
        change(folder, (files, path) -> files.rename(path, target, Rename.NONE));
    }

    @Override
    public String toString() {
        return root.toString();
    }

    /** Each write reaches the DataNodes before it returns, and so outlives this process. */
    private final class FlushingOutput extends Output {
        private final String name;
        private final FSDataOutputStream out;
        private volatile boolean broken;

        FlushingOutput(String name, FSDataOutputStream out) {
            this.name = name;
            this.out = out;
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            change(name, (files, path) -> {
                out.write(bytes, from, length);
                out.hflush();
            });
        }

        @Override
        public void sync() throws IOException {
            change(name, (files, path) -> {
                if (!broken) {
                    try {
                        out.hsync();
                        return;
                    } catch (IOException e) {
                        broken = true;
                    }
                }
                // A stream that has failed stays so, but the NameNode can close its file with all that was flushed.
                if (!files.recoverLease(path)) {
                    throw new IOException("the cluster is recovering the file after a failed write");
                }
            });
        }

        @Override
        public void close() throws IOException {
            try {
                cluster.call(name, (files, path) -> {
                    out.close();
                    return path;
                });
            } catch (IOException e) {
                if (!broken) {
                    throw e;
                }
            }
        }
    }
}
