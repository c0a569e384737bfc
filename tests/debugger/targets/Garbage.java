package targets;

import java.io.IOException;
import java.io.InputStream;

/** Objects and a class that become unreachable. */
public final class Garbage {
    static Node kept;
    static Node[] dropped;
    static byte[] churn;

    private Garbage() {}

    public static final class Node {
        final int number;
        final Node next;

        Node(int number, Node next) {
            this.number = number;
            this.next = next;
        }
    }

    public static final class Transient {}

    public static final class OneClassLoader extends ClassLoader {
        void load(String name) throws IOException, ClassNotFoundException {
            try (InputStream file = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = file.readAllBytes();
                Class.forName(defineClass(name, bytes, 0, bytes.length).getName(), true, this);
            }
        }
    }

    public static void main(String[] arguments) throws Exception {
        build();
        dropped = null; // @built
        collect();
        new OneClassLoader().load("targets.Garbage$Transient"); // @collected
        collect();
        System.out.println(kept.number); // @end
    }

    static void build() {
        kept = new Node(1, null);
        dropped = new Node[] {new Node(2, kept), new Node(3, kept), new Node(4, null)};
    }

    static void collect() {
        for (int count = 0; count < 100; count++) {
            churn = new byte[100_000];
        }
        System.gc();
    }
}
