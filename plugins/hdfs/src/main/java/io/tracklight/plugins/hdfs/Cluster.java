package io.tracklight.plugins.hdfs;

import io.tracklight.node.Causes;
import io.tracklight.store.Location;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.protocol.AlreadyBeingCreatedException;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** The way to one folder of a cluster. It connects at the first call, and puts Hadoop's failures into one line. */
final class Cluster {
    /** Hadoop's own would wait for many minutes in silence. The site's files win over these. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "ipc.client.connect.max.retries", "0",
            "ipc.client.connect.max.retries.on.timeouts", "0",
            "ipc.client.connect.timeout", "10000",
            "ipc.client.rpc-timeout.ms", "30000",
            "dfs.client.socket-timeout", "30000",
            // Closing a file waits for a report from the DataNode that takes milliseconds, by default in steps of 400.
            "dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "5",
            "dfs.client.block.write.locateFollowingBlock.retries", "12");

    /** Work on one file or folder. */
    @FunctionalInterface
    interface Call<T> {
        T on(DistributedFileSystem files, Path path) throws IOException;
    }

    private final Location root;
    private @Nullable DistributedFileSystem files;

    Cluster(Location root) {
        this.root = root;
    }

    <T> T call(String name, Call<T> call) throws IOException {
        Location place = root.resolve(name);
        try {
            return call.on(connect(), new Path(null, null, "/" + place.path()));
        } catch (IOException | IllegalArgumentException e) {
            throw explain(place, e);
        }
    }

    private synchronized DistributedFileSystem connect() throws IOException {
        if (files == null) {
            Configuration settings = settings();
            URI server = root.authority().isEmpty()
                    ? FileSystem.getDefaultUri(settings)
                    : URI.create("hdfs://" + root.authority());
            if (!"hdfs".equals(server.getScheme())) {
                throw new IOException("no NameNode is named; write hdfs://HOST:PORT/..., or set HADOOP_CONF_DIR to the"
                        + " folder of the cluster's core-site.xml");
            }
            DistributedFileSystem opened = new DistributedFileSystem();
            opened.setConf(settings);
            opened.initialize(server, settings);
            files = opened;
        }
        return files;
    }

    private static Configuration settings() {
        Configuration own = new Configuration(false);
        DEFAULTS.forEach(own::set);
        Configuration settings = new HdfsConfiguration();
        settings.setClassLoader(Cluster.class.getClassLoader());
        settings.addResource(own);
        String site = System.getenv("HADOOP_CONF_DIR");
        if (site != null && !site.isEmpty()) {
            for (String file : List.of("core-site.xml", "hdfs-site.xml")) {
                settings.addResource(new Path(site, file));
            }
            UserGroupInformation.setConfiguration(settings);
        }
        return settings;
    }

    private static IOException explain(Location place, Exception failure) {
        Throwable cause = failure instanceof RemoteException remote ? remote.unwrapRemoteException() : failure;
        if (cause instanceof FileSystemException ours) {
            return ours;
        } else if (cause instanceof FileNotFoundException) {
            return new NoSuchFileException(place.toString());
        } else if (cause instanceof org.apache.hadoop.fs.FileAlreadyExistsException
                || cause instanceof AlreadyBeingCreatedException) {
            return new FileAlreadyExistsException(place.toString());
        } else if (cause instanceof AccessControlException) {
            return new AccessDeniedException(place + " (" + firstLine(cause) + ")");
        }
        while (cause.getCause() != null) {
            cause = Objects.requireNonNull(cause.getCause());
        }
        String words = firstLine(cause);
        if (cause instanceof UnknownHostException) {
            words = "unknown host " + place.authority();
        } else if (cause instanceof SocketTimeoutException) {
            words = "the cluster did not answer in time";
        } else if (cause instanceof EOFException || cause instanceof ClosedChannelException) {
            words = "the cluster closed the connection";
        } else if (cause instanceof SocketException) {
            words = "cannot reach the cluster: " + words;
        }
        return new IOException(place + ": " + words, failure);
    }

    /** A NameNode's message goes on with its stack trace. */
    private static String firstLine(Throwable failure) {
        return Causes.of(failure).lines().findFirst().orElse("");
    }

    @Override
    public String toString() {
        return root.toString();
    }
}
