package targets;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Makes as many threads, megabytes, classes or frames as it is told, and holds them at a mark. */
public final class Extremes {
    private static final int LONGS_PER_MEGABYTE = 1 << 17;

    static final List<Object> HELD = new ArrayList<>();

    private Extremes() {}

    /** The class that is defined again and again. */
    public static final class Copy {}

    static final class CopyLoader extends ClassLoader {
        Class<?> define(byte[] bytes) throws ClassNotFoundException {
            return Class.forName(defineClass(null, bytes, 0, bytes.length).getName(), true, this);
        }
    }

    public static void main(String[] arguments) throws Exception {
        int count = Integer.parseInt(arguments[1]);
        switch (arguments[0]) {
            case "threads" -> holdThreads(count);
            case "megabytes" -> holdMegabytes(count);
            case "classes" -> holdClasses(count);
            default -> descend(count);
        }
        System.out.println("survived");
    }

    static void holdThreads(int count) {
        CountDownLatch release = new CountDownLatch(1);
        for (int number = 0; number < count; number++) {
            new Thread(() -> await(release), "extra").start();
        }
        hold();
        release.countDown();
    }

    static void await(CountDownLatch release) {
        try {
            release.await();
        } catch (InterruptedException unexpected) {
            throw new IllegalStateException(unexpected);
        }
    }

    static void holdMegabytes(int count) {
        for (int number = 0; number < count; number++) {
            long[] block = new long[LONGS_PER_MEGABYTE];
            block[LONGS_PER_MEGABYTE - 1] = number;
            HELD.add(block);
        }
        System.gc();
        hold();
    }

    static void holdClasses(int count) throws IOException, ClassNotFoundException {
        try (InputStream file = Extremes.class.getResourceAsStream("Extremes$Copy.class")) {
            byte[] bytes = file.readAllBytes();
            for (int number = 0; number < count; number++) {
                HELD.add(new CopyLoader().define(bytes));
            }
        }
        hold();
    }

    static void descend(int remaining) {
        if (remaining > 1) {
            descend(remaining - 1);
        } else {
            hold();
        }
    }

    static void hold() {} // @hold
}
