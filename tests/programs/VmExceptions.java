// also: stress
import java.lang.reflect.Array;
import java.util.List;

/** The exceptions that instructions and the core natives throw, with their messages. */
public class VmExceptions {
    static class Plain {
        Object copy() throws CloneNotSupportedException {
            return clone();
        }
    }

    static int zero;

    private static void arithmetic() {
        Outcome.show("int", () -> 1 / zero);
        Outcome.show("long", () -> 1L % zero);
        Outcome.show(
                "overflow", () -> Integer.MIN_VALUE / (zero - 1) + Long.MIN_VALUE % (zero - 1));
    }

    private static void arrays() {
        Object[] strings = new String[1][];
        Outcome.show("load", () -> (new long[2])[zero - 1]);
        Outcome.show("store", () -> (new boolean[0])[Integer.MAX_VALUE] = true);
        Outcome.show("element", () -> strings[0] = new int[0][]);
        Outcome.show("index before element", () -> strings[1] = 1);
        Outcome.show("negative", () -> new String[zero - 3]);
        Outcome.show("negative after zero", () -> new int[0][zero - 4][]);
        Outcome.show("too long", () -> new byte[Integer.MAX_VALUE]);
        Outcome.show("too long, reflected", () -> Array.newInstance(long.class, Integer.MAX_VALUE));
    }

    private static void casts() {
        for (Object object :
                List.of("text", new int[0], new Plain[0][], new Plain(), new java.sql.Date(0))) {
            Outcome.show("to an interface", () -> (Runnable) object);
            Outcome.show("to an array", () -> (VmExceptions[]) object);
        }
        Outcome.show("Class.cast", () -> Plain.class.cast(1));
    }

    private static void monitors() {
        Object lock = new Object();
        Outcome.attempt("wait", lock::wait);
        Outcome.attempt("notify", lock::notify);
        Outcome.attempt("notifyAll", lock::notifyAll);
        Outcome.attempt("negative, unowned", () -> lock.wait(-1));
        Outcome.attempt("holdsLock", () -> Thread.holdsLock(null));
        synchronized (lock) {
            Outcome.attempt("negative", () -> lock.wait(-1));
            Thread.currentThread().interrupt();
            Outcome.attempt("interrupted", lock::wait);
        }
        Thread.currentThread().interrupt();
        Outcome.attempt("sleep", () -> Thread.sleep(0));
        Outcome.attempt("negative sleep", () -> Thread.sleep(-1));
        Outcome.attempt("second start", Thread.currentThread()::start);
    }

    private static void classes() {
        for (String name : new String[] {"", ".", "a..b", "a/b", "a.", "int", "[", "[V",
                     "[Lno.Such;", "[Ljava/lang/String;", "[Ljava.lang.String",
                     "Ljava.lang.String;", "[II", "[L;", "é\0", "[".repeat(256) + "I"}) {
            Outcome.show("forName", () -> Class.forName(name));
        }
        Outcome.show("no name", () -> Class.forName(null));
        Outcome.show("clone", new Plain()::copy);
        Outcome.show("instantiate", () -> Number.class.getConstructor().newInstance());
        Outcome.show("assignable", () -> Object.class.isAssignableFrom(null));
        Outcome.show("library", () -> System.mapLibraryName(null));
    }

    public static void main(String[] arguments) {
        arithmetic();
        arrays();
        casts();
        monitors();
        classes();
    }
}
