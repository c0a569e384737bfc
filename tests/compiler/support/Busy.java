import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Works until it is told that its loop is compiled, or for a while. Then it looks at its process. */
public class Busy {
    static long work(long seed) {
        for (int round = 0; round < 10_000; round++) seed = seed * 31 + round;
        return seed;
    }

    public static void main(String[] arguments) throws IOException {
        long sum = 0;
        boolean waits = arguments.length > 0;
        for (int round = 0; waits ? System.in.available() == 0 : round < 1000; round++) {
            for (int call = 0; call < (waits ? 100 : 1); call++) sum += work(round);
        }
        if (!waits) System.out.println(sum);
        System.out.println("writable code: " + Files.readString(Path.of("/proc/self/maps")).contains("rwx"));
        System.out.println("children: " + ProcessHandle.current().children().count());
    }
}
