package io.tracklight.it;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The addresses on which a process accepts TCP connections, from Linux's /proc. */
final class Listeners {
    private static final String LISTENING = "0A";

    private Listeners() {}

    static boolean canBeRead() {
        return Files.isReadable(Path.of("/proc/self/net/tcp"));
    }

    static List<InetAddress> of(ProcessHandle process) throws IOException {
        Path proc = Path.of("/proc", String.valueOf(process.pid()));
        Set<String> open = openFiles(proc);
        List<InetAddress> addresses = new ArrayList<>();
        for (Path table : List.of(proc.resolve("net/tcp"), proc.resolve("net/tcp6"))) {
            for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
                String[] cells = line.strip().split("\\s+");
                if (cells[3].equals(LISTENING) && open.contains("socket:[" + cells[9] + "]")) {
                    addresses.add(address(cells[1].split(":")[0]));
                }
            }
        }
        return addresses;
    }

    private static Set<String> openFiles(Path proc) throws IOException {
        Set<String> open = new HashSet<>();
        try (Stream<Path> descriptors = Files.list(proc.resolve("fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    open.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException closedMeanwhile) {
                    // Then it is no listener.
                }
            }
        }
        return open;
    }

    /** The kernel prints an address as 32-bit words in the machine's byte order. */
    private static InetAddress address(String hex) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(hex.length() / 2).order(ByteOrder.nativeOrder());
        for (int at = 0; at < hex.length(); at += 8) {
            bytes.putInt(Integer.parseUnsignedInt(hex, at, at + 8, 16));
        }
        return InetAddress.getByAddress(bytes.array());
    }
}
