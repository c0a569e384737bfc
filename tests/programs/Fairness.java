import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import java.util.zip.CRC32;

/** No loop keeps the other threads out. One that did would hang the test. */
public class Fairness {
    static volatile boolean mustEnd;
    static volatile Object kept;
    static int turns;

    /** Runs the action once while another thread runs the turn again and again. */
    static void during(Outcome.Action turn, Outcome.Action action) throws Throwable {
        CountDownLatch isLooping = new CountDownLatch(1);
        mustEnd = false;
        turns = 0;
        Thread looper = new Thread(() -> Outcome.attempt("  the loop", () -> {
            for (; !mustEnd; turns++) {
                turn.run();
                isLooping.countDown();
            }
        }));
        looper.start();
        isLooping.await();
        action.run();
        mustEnd = true;
        looper.join();
    }

    static void pauseHolding(Object monitor) throws InterruptedException {
        synchronized (monitor) {
            Thread.sleep(1);
        }
    }

    static void pauseHolding(ReentrantLock lock) throws InterruptedException {
        lock.lock();
        Thread.sleep(1);
        lock.unlock();
    }

    /** A slice that ended only by its ticks would have room for several thousand turns. */
    static void costlyTurns(String title, Outcome.Action turn) throws Throwable {
        during(turn, Thread::yield);
        System.out.println(title + " lets others run: " + (turns < 2000));
    }

    public static void main(String[] arguments) throws Throwable {
        Object monitor = new Object();
        during(() -> pauseHolding(monitor), () -> pauseHolding(monitor));
        ReentrantLock lock = new ReentrantLock();
        during(() -> pauseHolding(lock), () -> pauseHolding(lock));

        byte[] bytes = new byte[8 << 20];
        costlyTurns("copying", () -> System.arraycopy(bytes, 0, bytes, 1, bytes.length - 1));
        String text = "x".repeat(1 << 20);
        costlyTurns("concatenating", () -> kept = text.concat(text));
        costlyTurns("allocating", () -> kept = new byte[bytes.length]);
        costlyTurns("a library's native", () -> new CRC32().update(bytes));
        costlyTurns("collecting", System::gc);
    }
}
