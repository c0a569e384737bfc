import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Classes, members, binding, exceptions, references and monitors: see native/jniclasses.c. */
public class JniClasses {
    int count;

    static class Lazy {
        static {
            System.out.println("Lazy is initialised");
        }

        static native int café_noir();
    }

    static class Broken {
        static int value = fail();
    }

    static class Defined {}

    static native void classes();
    static native Class<?> define(String name, ClassLoader loader, byte[] file);
    static native void members();
    static native int overloaded(int number);
    static native int overloaded(String[] texts);
    static native int rebound();
    static native int missing(long[] numbers, String text);
    /** Null unregisters them all. */
    static native int register(String name);
    static native Object exceptions();
    static native void references();
    static native int enter(Object object);
    static native int exit(Object object);
    synchronized native boolean holdsOwnLock();

    static int fail() {
        throw new ArithmeticException("from Java");
    }

    static void defining() throws IOException {
        byte[] file;
        try (InputStream input = JniClasses.class.getResourceAsStream("JniClasses$Defined.class")) {
            file = input.readAllBytes();
        }
        ClassLoader loader = new ClassLoader("fresh", null) {};
        Outcome.show("wrong name", () -> define("Other", loader, file));
        Outcome.show("cut short", () -> define("Other", loader, Arrays.copyOf(file, 9)));
        Outcome.show("no name", () -> define(null, loader, file).getClassLoader().getName());
        Outcome.show("boot", () -> define("JniClasses$Defined", null, file).getClassLoader());
    }

    static void binding() {
        Outcome.show("mangled",
                () -> new int[] {overloaded(0), overloaded(null), Lazy.café_noir()});
        Outcome.show("missing", () -> missing(null, null));
        Outcome.show("rebound", () -> new int[] {
            rebound(), register("rebound"), rebound(), register(null), rebound()});
        Outcome.show("not native", () -> register("fail"));
        Outcome.show("no such method", () -> register("nothing"));
        Outcome.attempt("no such library", () -> System.load("/no/such/library.so"));
    }

    static void locking() {
        Object lock = new Object();
        Outcome.show("held after the call", () -> enter(lock) + " " + Thread.holdsLock(lock));
        Outcome.attempt("waited on", () -> lock.wait(1));
        Outcome.show("released", () -> exit(lock) + " " + Thread.holdsLock(lock));
        Outcome.show("not held", () -> exit(lock));
        Outcome.show("null", () -> enter(null));
        Outcome.show("synchronized", () -> new JniClasses().holdsOwnLock());
    }

    public static void main(String[] arguments) throws IOException {
        Outcome.attempt("before loading", () -> references());
        System.loadLibrary("jniclasses");
        classes();
        defining();
        members();
        binding();
        Outcome.show("rethrown", () -> exceptions());
        references();
        locking();
    }
}
