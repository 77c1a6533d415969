package io.tracklight.cli.storm;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.storm.cluster.ClusterUtils;
import org.apache.storm.cluster.IStateStorage;
import org.apache.storm.generated.Assignment;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.generated.Supervisor;
import org.apache.storm.utils.Utils;

/** Answers the few calls that a worker's executors make to their supervisor and to ZooKeeper. */
final class AbsentCluster {
    static final String NODE = "local";
    /** Only a label: nothing listens on it. */
    static final int PORT = 1;

    private final Assignment assignment = new Assignment("");
    private final String errorFolder;
    private final BiConsumer<String, String> onDeath;
    /** A dying executor reports its error and then asks for the end, both on its own thread. */
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<Report> lastReport = new ThreadLocal<>();

    private record Report(String component, String stackTrace) {}

    AbsentCluster(String topologyId, Set<Integer> tasks, BiConsumer<String, String> onDeath) {
        this.errorFolder = ClusterUtils.errorStormRoot(topologyId) + "/";
        this.onDeath = onDeath;
        Map<List<Long>, NodeInfo> executors = new HashMap<>();
        for (long task : tasks) {
            executors.put(List.of(task, task), new NodeInfo(NODE, Set.of((long) PORT)));
        }
        assignment.set_executor_node_port(executors);
        assignment.set_node_host(Map.of(NODE, "localhost"));
    }

    /** A worker asks it for nothing but its assignment. */
    Supervisor.Iface supervisor() {
        return standIn(Supervisor.Iface.class, (proxy, method, arguments) -> assignment);
    }

    /** Stores nothing, and notes the errors that are reported to it. */
    IStateStorage storage() {
        return standIn(IStateStorage.class, (proxy, method, arguments) -> {
            if (method.getName().equals("create_sequential")) {
                noteError((String) arguments[0], (byte[]) arguments[1]);
            }
            return method.getName().equals("get_children") ? new ArrayList<String>() : null;
        });
    }

    void executorDied() {
        Report report = lastReport.get();
        if (report == null) {
            report = new Report(Thread.currentThread().getName(), "its executor ended");
        }
        onDeath.accept(report.component(), report.stackTrace());
    }

    private void noteError(String path, byte[] error) {
        String component = Utils.urlDecodeUtf8(path.substring(errorFolder.length(), path.lastIndexOf('/')));
        lastReport.set(
                new Report(component, Utils.deserialize(error, ErrorInfo.class).get_error()));
    }

    private static <T> T standIn(Class<T> type, InvocationHandler answers) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, answers));
    }
}
