package targets;

import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Variables of every type, and methods of every kind, for a debugger to read, write and call. */
public class Specimen extends Ancestor implements Comparable<Specimen>, Named {
    static final int CONSTANT = 42;
    static final CountDownLatch GATE = new CountDownLatch(1);
    static long counter = 1;
    static Object anything;

    boolean truth = true;
    byte octet = -1;
    char letter = 'é';
    short small = -2;
    int number = 3;
    long large = 1L << 40;
    float single = 0.5f;
    double precise = Math.PI;
    String text = "text 字 \uD83D\uDE00";
    List<String> words = List.of("one", "two");
    int[] numbers = {1, 2, 3};
    String[] texts = {"a", null};

    Specimen() {}

    Specimen(int number) {
        if (number < 0) {
            throw new IllegalArgumentException("negative");
        }
        this.number = number;
    }

    enum Colour {
        RED
    }

    record Pair<T>(T left, int right) {}

    public static void main(String[] arguments) throws InterruptedException {
        Specimen specimen = new Specimen();
        Object[] kinds = {
            Colour.RED, new Pair<>("left", 2), Specimen.class, Thread.currentThread(),
            Thread.currentThread().getThreadGroup(), Specimen.class.getClassLoader(), new long[1][1]
        };
        Runnable lambda = () -> specimen.number++;
        Thread helper = new Thread(Specimen::help, "helper");
        helper.start();
        System.out.println(specimen.mix(true, (byte) 1, 'c', (short) 2, 3, 4, 5, 6, "7")); // @start
        GATE.countDown();
        helper.join();
        System.out.println(new String(new char[] {'o', 'k'})); // @string
        System.out.println(specimen + " " + counter + " " + anything); // @end
    }

    String mix(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
        return z + " " + b + " " + c + " " + s + " " + i + " " + j + " " + f + " " + d // @mix
                + " " + t;
    }

    static void help() {
        try {
            GATE.await();
        } catch (InterruptedException unexpected) {
            throw new IllegalStateException(unexpected);
        }
        counter++; // @help
    }

    /** Returns only once the helper has run. */
    static long meet(Thread helper) throws InterruptedException {
        GATE.countDown();
        helper.join();
        return counter;
    }

    static <T extends Number> double add(long left, double right) {
        return left + right; // @add
    }

    static void collect() {
        System.gc();
    }

    @Override
    String describe() {
        return "specimen";
    }

    @Override
    public int compareTo(Specimen other) {
        return number - other.number;
    }

    @Override
    public String toString() {
        return List.of(truth, octet, letter, small, number, large, single, precise, text,
                       numbers[1])
                + " " + inherited + " " + texts[1];
    }
}
