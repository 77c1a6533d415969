package io.tracklight.plugins.hdfs;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;

/** Reads a file that may grow. Hadoop's stream ends where the file did when it was opened, so this opens it again. */
final class GrowingInput extends InputStream {
    private final Cluster cluster;
    private final String name;
    private long position;
    private FSDataInputStream in;
    private long length;

    GrowingInput(Cluster cluster, String name, long offset) throws IOException {
        this.cluster = cluster;
        this.name = name;
        this.position = offset;
        this.in = open();
    }

    private FSDataInputStream open() throws IOException {
        return cluster.call(name, (files, path) -> {
            FSDataInputStream opened = files.open(path);
            length = ((HdfsDataInputStream) opened).getVisibleLength();
            opened.seek(Math.min(position, length));
            return opened;
        });
    }

    /** With what a writer has flushed, which the NameNode does not know of. */
    long length() {
        return length;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int from, int count) throws IOException {
        if (count == 0) {
            return 0;
        }
        if (position >= length) {
            FSDataInputStream longer = open();
            in.close();
            in = longer;
        }
        int read = position >= length ? -1 : cluster.call(name, (files, path) -> in.read(bytes, from, count));
        position += Math.max(0, read);
        return read;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
