package io.tracklight.benchmarks.harness;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Describes the Linux machine that the figures come from. */
public final class Machine {
    private Machine() {}

    public static String describe() throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        String processor = Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).trim())
                .findFirst()
                .orElse(system.getArch());
        return String.format(
                Locale.ROOT,
                "%s, %d cores, %.0f GB, %s %s, %s %s",
                processor,
                system.getAvailableProcessors(),
                (double) system.getTotalMemorySize() / (1 << 30),
                system.getName(),
                system.getVersion(),
                System.getProperty("java.vm.name"),
                System.getProperty("java.version"));
    }
}
