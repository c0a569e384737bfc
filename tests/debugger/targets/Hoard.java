package targets;

import java.net.URL;
import java.net.URLClassLoader;

/** Big results for a debugger, a literal that only its class keeps, and a loader of no classes. */
public final class Hoard {
    static ClassLoader idle = new URLClassLoader(new URL[0]);

    private Hoard() {}

    public static void main(String[] arguments) throws ClassNotFoundException {
        Class.forName("java.util.BitSet", false, idle);
        literal();
        System.out.println("ready"); // @ready
    }

    static String literal() {
        return "only the constant pool has this";
    }

    static long[] threeMegabytes() {
        return new long[(3 << 20) / Long.BYTES];
    }
}
