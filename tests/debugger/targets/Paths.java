package targets;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntUnaryOperator;

/** The kinds of control flow that a step has to follow. */
public final class Paths {
    private int value = 3;

    private Paths() {}

    public static final class Late {
        static final int[] TABLE = {1, 2};

        static int first() {
            return TABLE[0];
        }
    }

    public static final class Descending implements Comparator<String> {
        @Override
        public int compare(String left, String right) {
            return right.compareTo(left); // @compare
        }
    }

    public interface Greeter {
        default String greet() {
            return "hello";
        }
    }

    public static void main(String[] arguments) throws Throwable {
        loops(); // @start
        factorial(3);
        exceptions();
        indirectCalls();
        firstUse();
        sorting();
        interrupted();
        System.out.println("done"); // @end
    }

    static int loops() {
        Paths paths = new Paths(); // @loops
        int sum = 0;
        for (int index = 0; index < 3; index++) {
            switch (index) {
                case 0 -> sum += paths.value();
                case 1 -> sum += twice(twice(index));
                default -> sum = sum > 5 ? -sum : sum;
            }
        }
        while (sum < 0) sum += 4; // One line, so that a step by line runs all of the loop.
        synchronized (paths) {
            paths.value = Math.max(sum, 1);
        }
        return sum;
    }

    int value() {
        return value; // @accessor
    }

    static int twice(int number) {
        return number * 2;
    }

    static int factorial(int number) {
        if (number <= 1) { // @factorial
            return 1; // @bottom
        }
        int rest = factorial(number - 1);
        return number * rest;
    }

    static void exceptions() {
        try {
            passOn(); // @exceptions
        } catch (IllegalStateException caught) {
            twice(1);
        }
        try {
            Integer.parseInt("not a number");
        } catch (NumberFormatException caught) {
            twice(2);
        }
    }

    static void passOn() {
        try {
            fail();
        } finally {
            twice(3);
        }
    }

    static void fail() {
        throw new IllegalStateException(); // @throw
    }

    static void indirectCalls() throws Throwable {
        int offset = 5; // @indirect
        IntUnaryOperator lambda = number -> {
            return number + offset;
        };
        IntUnaryOperator reference = Paths::twice;
        int result = reference.applyAsInt(lambda.applyAsInt(1));
        Paths.class.getDeclaredMethod("twice", int.class).invoke(null, result);
        MethodType type = MethodType.methodType(int.class, int.class);
        MethodHandle handle = MethodHandles.lookup().findStatic(Paths.class, "twice", type);
        result = (int) handle.invokeExact(result);
        new Greeter() {}.greet().concat("" + result);
    }

    static int firstUse() {
        int first = Late.first(); // @firstUse
        return first + Late.first();
    }

    static void sorting() {
        String[] words = {"a", "b"};
        Arrays.sort(words, new Descending());
        twice(words.length);
    }

    static void interrupted() {
        Thread.currentThread().interrupt(); // @interrupt
        try {
            Thread.sleep(Long.MAX_VALUE); // @sleep
        } catch (InterruptedException expected) {
            System.out.println("interrupted");
        }
    }
}
