package targets;

import java.util.List;

/** Calls to be popped, cut short and redefined. */
public final class Redo {
    static final Object LOCK = new Object();
    static int calls;

    private Redo() {}

    public interface Shape {
        default String name() {
            return "shape";
        }
    }

    public static class Base implements Shape {
        String label() {
            return "base";
        }
    }

    public static final class Derived extends Base {
        // members
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Base derived = new Derived();
        for (int round = 0; round < 2; round++) {
            long result = 1000 + outer(round, 2.5); // @call
            System.out.println(
                    result + " " + greeting() + " " + derived.label() + " " + derived.name());
        }
        System.out.println(calls + " " + Thread.holdsLock(LOCK)); // @after
        Redo.class.getDeclaredMethod("greeting").invoke(null);
        System.out.println(List.of(truth(), letter(), precise())); // @end
    }

    static long outer(int round, double scale) {
        synchronized (LOCK) {
            round += 10;
            return (long) (inner(round) * scale); // @outer
        }
    }

    static int inner(int number) {
        calls++; // @inner
        int doubled = number * 2;
        return doubled; // @return
    }

    static String greeting() {
        return "hello"; // @greeting
    }

    static boolean truth() {
        return true;
    }

    static char letter() {
        return 'a';
    }

    static double precise() {
        return 1.0;
    }

    static void unused() {}
}
