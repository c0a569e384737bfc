// skip: exact replay
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** How deep recursion goes under each stack size. Each depth is measured in a VM of its own. */
public class StackSizes {
    /** A little under what HotSpot's interpreter reaches with its default stack. */
    static final int HOTSPOT_DEPTH = 10_000;

    static int depth;

    static void small() {
        depth++;
        small();
    }

    static void big(long a, long b, long c, long d, long e, long f, long g, long h) {
        depth++;
        big(b, c, d, e, f, g, h, a);
    }

    static void overflow(String frames) {
        try {
            if (frames.equals("big")) big(1, 2, 3, 4, 5, 6, 7, 8);
            small();
        } catch (StackOverflowError error) {
            System.out.print(depth);
        }
    }

    /** Starts the VM that is running now, whichever that is. */
    static int depthWith(String option, String frames) throws IOException {
        List<String> own = List.of(Files.readString(Path.of("/proc/self/cmdline")).split("\0"));
        String vm = own.stream().filter(word -> word.startsWith("-XXaltjvm=")).findAny()
                .orElse("-Xint");
        Process child = new ProcessBuilder(own.get(0), vm, option, "-cp",
                System.getProperty("java.class.path"), "StackSizes", frames).start();
        return Integer.parseInt(new String(child.getInputStream().readAllBytes()));
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length > 0) {
            // On HotSpot, -XX:ThreadStackSize does not apply to the main thread.
            new Thread(() -> overflow(arguments[0])).start();
            return;
        }
        int usual = depthWith("-Dno.size", "small");
        int quarter = depthWith("-Xss256k", "small");
        System.out.println("default is deep enough: " + (usual >= HOTSPOT_DEPTH));
        System.out.println("a smaller stack is shallower: " + (quarter < usual / 3));
        System.out.println("a bigger one is deeper: " + (depthWith("-Xss8M", "small") > 28 * quarter));
        System.out.println("big frames use it sooner: " + (depthWith("-Xss1m", "big") < usual / 1.5));
        for (String same : List.of("-Xss262144", "-Xss256K", "-XX:ThreadStackSize=256")) {
            System.out.println(same + " is -Xss256k: " + (depthWith(same, "small") == quarter));
        }
    }
}
