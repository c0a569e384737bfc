import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Objects are written as the same bytes, computed serialVersionUIDs included, and read back. */
@SuppressWarnings("serial")
public class Serialization {
    static class Plain {
        final String origin;

        Plain() {
            origin = "the constructor of " + getClass().getSimpleName();
        }
    }

    static class Node extends Plain implements Serializable {
        static final Object NEEDS_INITIALIZER = new Object();
        private final long number = System.lineSeparator().length();
        transient int scratch = 5;
        double[][] grid = {{1.5}, {}};
        Node next = this;

        @Override
        public String toString() {
            return origin + number + scratch + Arrays.deepToString(grid) + (next == this);
        }
    }

    static class Leaf extends Node {}

    static class Unconstructible {
        Unconstructible(int unused) {}
    }

    static class Orphan extends Unconstructible implements Serializable {
        Orphan() {
            super(0);
        }
    }

    record Range(int low, Integer high) implements Serializable {
        Range {
            System.out.println("checking " + low);
        }
    }

    public static class Custom implements Externalizable {
        private String text = "constructed";

        public Custom() {}

        @Override
        public void writeExternal(ObjectOutput out) throws IOException {
            out.writeUTF("écrit");
        }

        @Override
        public void readExternal(ObjectInput in) throws IOException {
            text += " " + in.readUTF();
        }

        private Object readResolve() {
            return text;
        }
    }

    static class Handler implements InvocationHandler, Serializable {
        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) {
            return method.getName();
        }
    }

    private static byte[] write(Object object) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        }
        return bytes.toByteArray();
    }

    private static Object read(byte[] bytes) throws IOException, ClassNotFoundException {
        return new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
    }

    private static void roundTrip(String label, Object object) {
        Outcome.show(
                label, () -> new Object[] {Arrays.hashCode(write(object)), read(write(object))});
    }

    public static void main(String[] arguments) throws Exception {
        for (Class<?> type :
                List.of(Node.class, Leaf.class, Leaf[][].class, Range.class, int[].class)) {
            System.out.println(ObjectStreamClass.lookup(type));
        }
        roundTrip("cycle", new Leaf());
        roundTrip("record", new Range(1, null));
        roundTrip("externalizable", new Custom());
        roundTrip("no constructor", new Orphan());
        roundTrip("not serializable", new Plain());
        roundTrip("classes", new Class<?>[] {int.class, void.class, Plain[].class});
        roundTrip("library",
                List.of(new TreeMap<>(Map.of(1, BigDecimal.TEN)), LocalDate.of(2000, 2, 29),
                        EnumSet.allOf(Thread.State.class), new IllegalStateException("state")));
        Object proxy = Proxy.newProxyInstance(Serialization.class.getClassLoader(),
                new Class<?>[] {Runnable.class}, new Handler());
        roundTrip("proxy", proxy);
        long captured = arguments.length + 42;
        Supplier<String> lambda = (Supplier<String> & Serializable) () -> "captured " + captured;
        Outcome.show("lambda", () -> ((Supplier<?>) read(write(lambda))).get());
    }
}
