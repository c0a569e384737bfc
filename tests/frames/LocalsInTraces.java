// options: -XX:+ShowLocalsInStackTraces
// also: stress

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;

/** The variables under each application frame of a printed stack trace. */
public class LocalsInTraces {
    enum Suit { CLUBS }

    static class Touchy {
        @Override
        public String toString() {
            throw new AssertionError("program code ran");
        }

        @Override
        public boolean equals(Object other) {
            throw new AssertionError("program code ran");
        }

        @Override
        public int hashCode() {
            throw new AssertionError("program code ran");
        }

        Error fail() {
            return new Error("instance");
        }
    }

    public static void main(String[] args) throws IOException {
        print(primitives(true, (byte) -1, '\'', 1L << 40, 1.5e10f, 0.001, 100.0, -0.0));
        print(objects());
        print(nested(1));
        keepsNothingAlive();
        leavesElementsAlone();
    }

    static void print(Throwable thrown) {
        StringWriter text = new StringWriter();
        thrown.printStackTrace(new PrintWriter(text));
        String steady = text.toString().replaceAll("@\\p{XDigit}+|(?<=java):\\d+", "");
        new PrintStream(System.out, true, StandardCharsets.UTF_8).print(steady);
    }

    static Error primitives(boolean z, byte b, char c, long l, float f, double d, double e, double g) {
        {
            int gone = 1;
        }
        Error made = new Error("primitives");
        l = 0;
        return made;
    }

    static Error objects() {
        String quoted = "名 \"a\"\n\\";
        String cut = "x".repeat(10_000);
        int[] many = new int[10_000];
        char[][] grid = {{'a', 'b', 'c', 'd'}, null, {}};
        Object[] ring = {null, 7L, Suit.CLUBS, int[].class};
        ring[0] = ring;
        StringBuilder builder = new StringBuilder("so far");
        return new Touchy().fail();
    }

    static Throwable nested(int outer) {
        return Optional.of("inner").map(text -> new Error(text, divide(outer, 0))).get();
    }

    static Throwable divide(int dividend, int divisor) {
        try {
            throw new AssertionError(dividend / divisor);
        } catch (ArithmeticException thrown) {
            thrown.addSuppressed(new Touchy().fail());
            return thrown;
        }
    }

    static Error holding(Object held) {
        return new Error("holding");
    }

    static void keepsNothingAlive() {
        Object held = new StringBuilder("garbage");
        WeakReference<Object> watch = new WeakReference<>(held);
        Error thrown = holding(held);
        held = null;
        System.gc();
        System.out.println("collected: " + (watch.get() == null));
        print(thrown);
    }

    static void leavesElementsAlone() throws IOException {
        Error thrown = holding("secret");
        StackTraceElement[] elements = thrown.getStackTrace();
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        thrown.printStackTrace(new PrintStream(printed));
        ByteArrayOutputStream serialized = new ByteArrayOutputStream();
        new ObjectOutputStream(serialized).writeObject(thrown);
        System.out.println("printed: " + printed.toString().contains("secret"));
        System.out.println("in the elements: " + Arrays.toString(elements).contains("secret"));
        System.out.println("serialised: " + serialized.toString().contains("secret"));
        thrown.setStackTrace(new StackTraceElement[] {
            new StackTraceElement("Made", "up", null, -1), elements[2], elements[0]});
        print(thrown);
    }
}
