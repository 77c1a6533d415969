package io.tracklight.testkit.storage;

import io.tracklight.node.Internal;
import io.tracklight.testkit.ServerProcess;
import io.tracklight.testkit.net.TcpProxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A NameNode and a DataNode on loopback. The test's module needs {@code hadoop-client-minicluster} and its runtime. */
@Internal
public final class MiniHdfs implements AutoCloseable {
    private final int port = TcpProxy.freePort();
    private final ServerProcess process;

    public MiniHdfs(Path folder) throws IOException {
        Path started = folder.resolve("started.json");
        process = ServerProcess.start(
                folder,
                List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "-Xmx512m",
                        "-Djava.io.tmpdir=" + folder,
                        "-Dtest.build.data=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        "org.apache.hadoop.test.MiniDFSClusterManager",
                        "-format",
                        "-nnport",
                        String.valueOf(port),
                        "-writeDetails",
                        started.toString()),
                () -> Files.exists(started));
    }

    /** The NameNode's. */
    public int port() {
        return port;
    }

    public String url(String path) {
        return "hdfs://127.0.0.1:" + port + "/" + path;
    }

    @Override
    public void close() {
        process.close();
    }
}
