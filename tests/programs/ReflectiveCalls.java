// also: stress
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.IntBinaryOperator;

/** Method.invoke and Constructor.newInstance, before and after the library generates accessors. */
public class ReflectiveCalls {
    interface Greeter {
        default String greet() {
            return "hello";
        }
    }

    abstract static class Base implements Greeter {
        Base() {}

        String name() {
            return "base";
        }

        private String secret() {
            return "base's secret";
        }
    }

    static class Derived extends Base {
        Derived(long size) {
            if (size < 0) throw new IllegalStateException("negative");
        }

        @Override
        String name() {
            return "derived";
        }

        String secret() {
            return "derived's secret";
        }
    }

    static class Broken {
        static final int VALUE = Integer.parseInt("broken");

        static void run() {}
    }

    static String mix(
            boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
        return z + " " + b + " " + c + " " + s + " " + i + " " + j + " " + f + " " + d + " " + t;
    }

    static double half(double value) {
        return value / 2;
    }

    static void fail() {
        throw new ArithmeticException("failed");
    }

    static Method find(Class<?> owner, String name) {
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name)) return method;
        }
        throw new AssertionError(name);
    }

    static void convertArguments() {
        Method mix = find(ReflectiveCalls.class, "mix");
        Outcome.show("exact",
                () -> mix.invoke(null, true, (byte) -1, 'c', (short) -2, 3, 4L, 5f, 6d, "t"));
        Outcome.show("widened",
                () -> mix.invoke(1, false, (byte) 1, 'c', (byte) -2, 'a', -4, 5L, 6f, null));
        Method half = find(ReflectiveCalls.class, "half");
        Outcome.show("too few", () -> half.invoke(null));
        Outcome.show("no array", () -> half.invoke(null, (Object[]) null));
        Outcome.show("null", () -> half.invoke(null, new Object[1]));
        Outcome.show("mismatch", () -> half.invoke(null, "text"));
        Outcome.show("boolean", () -> half.invoke(null, true));
        for (int i = 0; i < 20; i++) {
            int value = i;
            Outcome.show("half", () -> half.invoke(null, value));
        }
    }

    static void selectTargets() {
        Derived derived = new Derived(1);
        Outcome.show("virtual", () -> find(Base.class, "name").invoke(derived));
        Outcome.show("private", () -> find(Base.class, "secret").invoke(derived));
        Outcome.show("default", () -> find(Greeter.class, "greet").invoke(derived));
        Outcome.show("on an array", () -> Object.class.getMethod("getClass").invoke(new int[0]));
        Outcome.show("stranger", () -> find(Base.class, "name").invoke("text"));
        Outcome.show("no receiver", () -> find(Base.class, "name").invoke(null));
        Outcome.show("initialiser", () -> find(Broken.class, "run").invoke(null));
    }

    static void construct() throws NoSuchMethodException {
        Constructor<Derived> constructor = Derived.class.getDeclaredConstructor(long.class);
        for (int i = -1; i < 18; i++) {
            int size = i;
            Outcome.show("new", () -> constructor.newInstance(size).name());
        }
        Outcome.show("abstract", () -> Base.class.getDeclaredConstructor().newInstance());
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        convertArguments();
        selectTargets();
        construct();
        IntBinaryOperator proxy = (IntBinaryOperator) Proxy.newProxyInstance(
                ReflectiveCalls.class.getClassLoader(), new Class<?>[] {IntBinaryOperator.class},
                (self, method, values) -> (int) values[0] * (int) values[1]);
        System.out.println(proxy.applyAsInt(6, 7));
        try {
            find(ReflectiveCalls.class, "fail").invoke(null);
        } catch (InvocationTargetException wrapper) {
            wrapper.printStackTrace();
        }
    }
}
