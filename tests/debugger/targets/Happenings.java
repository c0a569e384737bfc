package targets;

import java.lang.reflect.InvocationTargetException;
import java.util.List;

/** Calls, field accesses and exceptions of every kind, on one thread. */
public final class Happenings {
    static long total;

    private Happenings() {}

    public static class Cell {
        int number;
        double ratio;
        String text;

        int number() {
            return number;
        }

        void set(int value) {
            number = value; // @set
        }
    }

    public static final class SubCell extends Cell {
        void bump() {
            number++;
        }
    }

    public static final class Broken {
        static final int VALUE = 1 / (int) (total - total);
    }

    public static void main(String[] arguments) throws Exception {
        Cell first = new Cell();
        SubCell second = new SubCell();
        fields(first, second); // @start
        results(); // @results
        exceptions(); // @exceptions
        cleanUpAndFail(); // @end
    }

    static void fields(Cell first, SubCell second) {
        for (int round = 1; round <= 3; round++) {
            first.set(round);
            second.set(round * 10);
            total += first.number();
        }
        second.bump();
        first.ratio = 0.5;
        first.text = "new";
        first.text = null;
    }

    static void results() {
        List.of(truth(), octet(), letter(), small(), large(), single(), precise(), text(), array());
        nothing();
        Float.floatToRawIntBits(Runtime.getRuntime().availableProcessors() * 0f);
        try {
            divide(0);
        } catch (ArithmeticException expected) {
            total++;
        }
    }

    static void exceptions() throws ReflectiveOperationException {
        List<Runnable> failures = List.of(
                () -> divide(0),
                () -> nothing().toString(),
                () -> array()[2]++,
                () -> Integer.class.cast(text()),
                () -> System.arraycopy(array(), 0, array(), 1, 2),
                () -> total += Broken.VALUE);
        for (Runnable failure : failures) {
            try {
                failure.run();
            } catch (RuntimeException | ExceptionInInitializerError expected) {
                total++;
            }
        }
        try {
            Happenings.class.getDeclaredMethod("divide", int.class).invoke(null, 0);
        } catch (InvocationTargetException expected) {
            total++;
        }
    }

    static void cleanUpAndFail() {
        try {
            divide(0);
        } finally {
            System.out.println(total);
        }
    }

    static int divide(int divisor) {
        return 1 / divisor;
    }

    static boolean truth() {
        return true;
    }

    static byte octet() {
        return -2;
    }

    static char letter() {
        return '字';
    }

    static short small() {
        return -300;
    }

    static long large() {
        return Long.MIN_VALUE;
    }

    static float single() {
        return 1.5f;
    }

    static double precise() {
        return -0.0;
    }

    static String text() {
        return "text";
    }

    static int[] array() {
        return new int[] {1, 2};
    }

    static Object nothing() {
        return null;
    }
}
