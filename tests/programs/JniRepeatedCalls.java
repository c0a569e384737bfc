import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;

/**
 * A thread that makes many quick native calls gets to run the whole VM on its own OS thread. Neither
 * its native code nor the other threads may notice: see native/jnirepeatedcalls.c.
 */
public class JniRepeatedCalls {
    private static final int MANY = 1500;

    static native boolean isOnFirstOsThread(Thread caller);
    static native void roundUpward(boolean isUpward);
    static native boolean roundsUpward();
    static native void acquire();
    static native void release();
    static native void spinUntilStopped();
    static native void stopSpinning();
    static native int callBack(int depth);
    static native void confineOwnThread();
    static native boolean isConfined();
    static native void sayWhenOwnThreadEnds();
    static native void makePipe(String path);
    static native void writeToPipe(String path);

    static volatile double one = 1;

    interface Task {
        void run() throws Exception;
    }

    static Thread start(Task task) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (Exception problem) {
                System.out.println(problem);
            }
        });
        thread.start();
        return thread;
    }

    static void callOften() {
        for (int i = 0; i < MANY; i++) {
            if (!isOnFirstOsThread(Thread.currentThread())) throw new IllegalStateException("moved");
        }
    }

    static int calledBack(int depth) {
        return depth == 0 ? 0 : 1 + callBack(depth - 1);
    }

    /** Each case has a new thread, which has no earlier slow call counted against it. */
    static void check(String name, Task caller, Task other) throws InterruptedException {
        CountDownLatch isWarm = new CountDownLatch(1);
        Thread first = start(() -> {
            callOften();
            isWarm.countDown();
            caller.run();
            callOften();
        });
        isWarm.await();
        start(other).join();
        first.join();
        System.out.println(name + " ended");
    }

    static void rounding() throws InterruptedException {
        double[] sum = new double[1];
        CountDownLatch isAdded = new CountDownLatch(1);
        check("rounding", () -> {
            roundUpward(true);
            isAdded.await();
            boolean isKept = roundsUpward();
            roundUpward(false);
            System.out.println(isKept + " " + sum[0]);
        }, () -> {
            sum[0] = one + 1e-30;
            isAdded.countDown();
        });
    }

    static void confinement() throws InterruptedException {
        int processors = Runtime.getRuntime().availableProcessors();
        CountDownLatch isConfined = new CountDownLatch(1);
        CountDownLatch hasLooked = new CountDownLatch(1);
        check("confinement", () -> {
            confineOwnThread();
            isConfined.countDown();
            hasLooked.await();
        }, () -> {
            isConfined.await();
            System.out.println((Runtime.getRuntime().availableProcessors() == processors) + " " + isConfined());
            hasLooked.countDown();
        });
    }

    /** The library's open waits for the other end, which only the busy thread's native call opens. */
    static void pipe() throws IOException, InterruptedException {
        Path pipe = Files.createTempDirectory("calls").resolve("pipe");
        makePipe(pipe.toString());
        CountDownLatch isOpening = new CountDownLatch(1);
        check("a pipe", () -> {
            isOpening.await();
            writeToPipe(pipe.toString());
        }, () -> {
            isOpening.countDown();
            try (FileInputStream input = new FileInputStream(pipe.toString())) {
                System.out.println(input.read());
            }
        });
        Files.delete(pipe);
        Files.delete(pipe.getParent());
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.loadLibrary("jnirepeatedcalls");
        check("two callers", JniRepeatedCalls::callOften, JniRepeatedCalls::callOften);
        check("blocking", JniRepeatedCalls::acquire, JniRepeatedCalls::release);
        check("spinning", JniRepeatedCalls::spinUntilStopped, JniRepeatedCalls::stopSpinning);
        check("calling back", () -> System.out.println(callBack(100)), JniRepeatedCalls::callOften);
        rounding();
        confinement();
        pipe();
        start(() -> {
            sayWhenOwnThreadEnds();
            callOften();
            Runtime.getRuntime().halt(0);
        });
    }
}
