import java.util.function.Supplier;

/**
 * What the JDWP fuzzer debugs. Each round starts afresh, and no loop has a bound that a debugger
 * could set, so whatever one input did, the next finds the program passing through {@link #pause}.
 * The seeds name methods and fields by their order here.
 */
public final class Target {
    static Object shared;
    static long total;
    int number;
    String text;

    Target(int number) {
        this.number = number;
    }

    static void pause(Object[] things) {}

    static synchronized long add(long left, double right) {
        total += left;
        return left + (long) right;
    }

    String describe(Object[] things, int depth) throws InterruptedException {
        String local = text;
        pause(things);
        text = "described";
        shared = things;
        long sum = add(number, 0.5);
        Thread worker = (Thread) things[2];
        synchronized (this) {
            worker.start();
            Thread.yield();
            try {
                Thread.currentThread().interrupt();
                wait(20); // a debugger may have used the interrupt up
            } catch (InterruptedException expected) {
                number = depth;
            }
        }
        worker.join(20);
        Supplier<String> supplier = () -> local;
        return sum > 0 ? supplier.get() : null;
    }

    synchronized void work() {
        number++;
    }

    static Object collect() {
        System.gc();
        return new int[1];
    }

    static void fail() {
        throw new IllegalStateException();
    }

    static void round() throws InterruptedException {
        Target target = new Target(1);
        Thread main = Thread.currentThread();
        Thread worker = new Thread(target::work, "worker");
        worker.setUncaughtExceptionHandler((thread, thrown) -> {});
        Object[] things = {
            main, target, worker, "text", new int[4], new String[2], new Error(),
            main.getThreadGroup(), Target.class, Target.class.getClassLoader(),
            Target.class.getModule(), int.class,
        };
        target.describe(things, 2);
    }
}
