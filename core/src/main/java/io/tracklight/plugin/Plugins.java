package io.tracklight.plugin;

import io.tracklight.node.Causes;
import io.tracklight.node.FormatType;
import io.tracklight.node.NodeType;
import io.tracklight.store.Storage;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * The plug-ins of this process. They share one class loader behind Tracklight's own, so they see each other just as they
 * will in a topology's jar, where all are merged.
 */
public final class Plugins {
    private static final List<Class<?>> CONTRACTS = List.of(NodeType.class, FormatType.class, Storage.class);

    private static final Loader LOADER = new Loader();
    private static final List<Jar> JARS = new CopyOnWriteArrayList<>();
    private static final Map<Class<?>, List<?>> FOUND = new ConcurrentHashMap<>();

    /** A jar that implements no contract is a library of the others. */
    private record Jar(Path path, String url, boolean isLibrary) {}

    private static final class Loader extends URLClassLoader {
        static {
            registerAsParallelCapable();
        }

        Loader() {
            super("plug-ins", new URL[0], Plugins.class.getClassLoader());
        }

        void add(URL jar) {
            addURL(jar);
        }
    }

    private Plugins() {}

    /**
     * Adds jars, and folders of jars, for the life of the process. Threads that the caller starts afterwards have them
     * in their context class loader. Every failure has a message for the user.
     */
    public static synchronized void load(List<Path> places) throws IOException {
        if (places.isEmpty()) {
            return;
        }
        for (Path place : places) {
            for (Path jar : jarsAt(place)) {
                add(jar.toRealPath());
            }
        }
        FOUND.clear();
        Thread.currentThread().setContextClassLoader(LOADER);
        try {
            refuseClashes(NodeType.class, type -> List.of(type.spec().name()));
            refuseClashes(FormatType.class, type -> List.of(type.spec().name()));
            refuseClashes(Storage.class, Storage::schemes);
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new IOException(
                    "a plug-in cannot be loaded: " + e + (e.getCause() == null ? "" : ", from " + e.getCause())
                            + ". It must hold its own libraries, and be built for this Java and this Tracklight",
                    e);
        }
    }

    private static List<Path> jarsAt(Path place) throws IOException {
        if (!Files.isDirectory(place)) {
            return List.of(place);
        }
        try (Stream<Path> files = Files.list(place)) {
            return files.filter(file -> String.valueOf(file.getFileName()).matches("(?i)[^.].*\\.jar"))
                    .sorted()
                    .toList();
        }
    }

    private static void add(Path jar) throws IOException {
        if (JARS.stream().anyMatch(loaded -> loaded.path().equals(jar))) {
            return;
        }
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            boolean isLibrary =
                    CONTRACTS.stream().allMatch(type -> zip.getEntry("META-INF/services/" + type.getName()) == null);
            URL url = jar.toUri().toURL();
            LOADER.add(url);
            JARS.add(new Jar(jar, url.toString(), isLibrary));
        } catch (ZipException e) {
            throw new IOException("the plug-in " + jar + " is not a jar: " + Causes.of(e), e);
        }
    }

    private static <T> void refuseClashes(Class<T> contract, Function<T, List<String>> names) throws IOException {
        Map<String, T> taken = new HashMap<>();
        for (T each : all(contract)) {
            for (String name : names.apply(each)) {
                T first = taken.putIfAbsent(name.toLowerCase(Locale.ROOT), each);
                if (first != null) {
                    throw new IOException("`" + name + "` is declared both in " + origin(first.getClass()) + " and in "
                            + origin(each.getClass()) + "; leave one out, or rename it");
                }
            }
        }
    }

    /** Tracklight's own implementations of a contract, then the plug-ins'. The same list until more are loaded. */
    @SuppressWarnings("unchecked")
    public static <T> List<T> all(Class<T> contract) {
        List<?> found = FOUND.get(contract);
        if (found == null) {
            List<T> made = new ArrayList<>();
            ServiceLoader.load(contract, LOADER).forEach(made::add);
            found = List.copyOf(made);
            FOUND.put(contract, found);
        }
        return (List<T>) found;
    }

    /** Every jar that has been loaded, in that order. */
    public static List<Path> jars() {
        return JARS.stream().map(Jar::path).toList();
    }

    /** The jars that hold those classes and, if there are any, the libraries that were loaded with them. */
    public static List<Path> jarsOf(Collection<Class<?>> used) {
        List<String> origins = used.stream().map(Plugins::origin).toList();
        boolean any = JARS.stream().anyMatch(jar -> origins.contains(jar.url()));
        return JARS.stream()
                .filter(jar -> any && (jar.isLibrary() || origins.contains(jar.url())))
                .map(Jar::path)
                .toList();
    }

    private static String origin(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        return source == null ? type.getName() : Objects.toString(source.getLocation());
    }
}
