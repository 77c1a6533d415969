package io.tracklight.plugins.hdfs;

import io.tracklight.store.Folder;
import io.tracklight.store.Location;
import io.tracklight.store.RangeChannel;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.jspecify.annotations.Nullable;

/** A folder in HDFS. A file that is being written has the length that its writer last told the NameNode. */
final class HdfsFolder implements Folder {
    private final Location location;
    private final Cluster cluster;

    HdfsFolder(Location location) {
        this.location = location;
        this.cluster = new Cluster(location);
    }

    @Override
    public List<Entry> list(Predicate<String> names) throws IOException {
        return cluster.call("", (files, path) -> {
            FileStatus[] found = files.listStatus(path);
            if (found.length == 1 && found[0].getPath().depth() == path.depth()) {
                throw new NotDirectoryException(location.toString());
            }
            return Stream.of(found)
                    .filter(file -> file.isFile() && names.test(file.getPath().getName()))
                    .map(HdfsFolder::entry)
                    .toList();
        });
    }

    @Override
    public @Nullable Entry find(String name) throws IOException {
        try {
            FileStatus file = cluster.call(name, (files, path) -> files.getFileStatus(path));
            return file.isFile() ? entry(file) : null;
        } catch (NoSuchFileException absent) {
            return null;
        }
    }

    private static Entry entry(FileStatus file) {
        long inode = file instanceof HdfsFileStatus status ? status.getFileId() : 0;
        return new Entry(file.getPath().getName(), file.getLen(), file.getModificationTime(), inode);
    }

    @Override
    public SeekableByteChannel open(String name) throws IOException {
        long size =
                cluster.call(name, (files, path) -> files.getFileStatus(path).getLen());
        return new RangeChannel(
                size, (offset, into) -> cluster.call(name, (files, path) -> readRange(files.open(path), offset, into)));
    }

    /** By position, or the DataNode would send on to the end of the block, and lose its connection after each range. */
    private static int readRange(FSDataInputStream file, long offset, byte[] into) throws IOException {
        try (file) {
            long left = ((HdfsDataInputStream) file).getVisibleLength() - offset;
            int count = (int) Math.max(0, Math.min(into.length, left));
            file.readFully(offset, into, 0, count);
            return count;
        }
    }

    @Override
    public String describe(String name) {
        return location.resolve(name).toString();
    }
}
