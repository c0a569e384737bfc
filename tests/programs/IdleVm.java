// skip: exact replay
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.Selector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A VM whose threads all wait is never woken, with or without an agent and a recording. HotSpot has
 * timers of its own, so it is no oracle here.
 */
public class IdleVm {
    /** Longer than any timer that the VM might have. */
    static final int QUIET_MILLISECONDS = 1100;

    static void beChild() throws Exception {
        ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Blocked.in("accept", server::accept);
        Blocked.in("wait", Selector.open()::select);
        Blocked.in("sleep", () -> Thread.sleep(Long.MAX_VALUE));
        Blocked.in("park", new ProcessBuilder("cat").start().onExit()::get);
        System.out.println("ready");
        System.in.read();
    }

    /** How long each of its OS threads has run, and how often. */
    static List<String> activity(List<Process> children) throws IOException {
        List<String> activity = new ArrayList<>();
        for (Process child : children) {
            try (Stream<Path> tasks = Files.list(Path.of("/proc/" + child.pid() + "/task"))) {
                for (Path task : tasks.sorted().toList()) {
                    activity.add(Files.readString(task.resolve("stat")));
                    Files.readAllLines(task.resolve("status")).stream()
                            .filter(line -> line.contains("ctxt_switches")).forEach(activity::add);
                }
            }
        }
        return activity;
    }

    public static void main(String[] arguments) throws Exception {
        if (arguments.length > 0) {
            beChild();
            return;
        }
        List<Process> children = new ArrayList<>();
        for (String option : List.of("-Dplain", "-XX:Record=recording", "-XX:+Rewind",
                "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=0")) {
            Process child = OwnVm.with(option, "IdleVm", "child").start();
            System.out.println(child.inputReader().readLine());
            children.add(child);
        }
        // They take a moment to settle. If one never does, the test runs out of time.
        List<String> before;
        do {
            before = activity(children);
            Thread.sleep(QUIET_MILLISECONDS);
        } while (!before.equals(activity(children)));
        for (Process child : children) {
            child.getOutputStream().close();
            System.out.println("idle until its input ended: " + child.waitFor());
        }
    }
}
