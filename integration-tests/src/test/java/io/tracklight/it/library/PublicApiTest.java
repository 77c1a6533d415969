package io.tracklight.it.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.node.Internal;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PublicApiTest {
    private static final Pattern OWN_TYPE = Pattern.compile("io\\.tracklight\\.[\\w.$]+");

    private final Set<String> open = Modules.publicPackages();
    private final List<Path> sources = Modules.shipped().stream()
            .flatMap(module -> Modules.sources(module).stream())
            .toList();

    PublicApiTest() throws IOException {}

    @Test
    void everyPackageIsEitherDocumentedOrMarkedInternal() throws IOException {
        Set<String> unmarked = new TreeSet<>();
        for (Path source : sources) {
            Path info = source.resolveSibling("package-info.java");
            if (!Files.exists(info) || !Files.readAllLines(info).contains("@Internal")) {
                unmarked.add(Modules.packageOf(source));
            }
        }

        assertThat(unmarked)
                .as("the packages with no @Internal in package-info.java, against the table in docs/library.md")
                .containsExactlyInAnyOrderElementsOf(open);
    }

    @Test
    void publicTypesExposeNoInternalOne() throws ClassNotFoundException {
        List<String> leaks = new ArrayList<>();
        for (Path source : sources) {
            String name = source.getFileName().toString().replace(".java", "");
            if (open.contains(Modules.packageOf(source)) && !name.equals("package-info")) {
                findLeaks(load(Modules.packageOf(source) + "." + name), leaks);
            }
        }

        assertThat(leaks).isEmpty();
    }

    private void findLeaks(Class<?> type, List<String> leaks) throws ClassNotFoundException {
        if (!isApi(type)) {
            return;
        }
        List<String> signatures = new ArrayList<>(List.of(type.toGenericString()));
        Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .forEach(parent -> signatures.add(type.getName() + " extends " + parent.getTypeName()));
        Stream.<Executable>concat(Stream.of(type.getDeclaredConstructors()), Stream.of(type.getDeclaredMethods()))
                .filter(member -> isVisible(member.getModifiers()))
                .forEach(member -> signatures.add(member.toGenericString()));
        Stream.of(type.getDeclaredFields())
                .filter(field -> isVisible(field.getModifiers()))
                .forEach(field -> signatures.add(field.toGenericString()));
        for (String signature : signatures) {
            for (String used : OWN_TYPE.matcher(signature)
                    .results()
                    .map(MatchResult::group)
                    .toList()) {
                // A member's own name follows its class's.
                Class<?> exposed = load(used.replaceFirst("^([a-z0-9.]+\\.[A-Z][\\w$]*).*", "$1"));
                if (!isApi(exposed)) {
                    leaks.add(signature + " exposes " + exposed.getName());
                }
            }
        }
        for (Class<?> nested : type.getDeclaredClasses()) {
            findLeaks(nested, leaks);
        }
    }

    private boolean isApi(Class<?> type) {
        Class<?> outer = type.getEnclosingClass();
        return isVisible(type.getModifiers())
                && !type.isAnnotationPresent(Internal.class)
                && (outer == null ? open.contains(type.getPackageName()) : isApi(outer));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, PublicApiTest.class.getClassLoader());
    }
}
