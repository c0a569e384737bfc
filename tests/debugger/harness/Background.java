package harness;

import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Runs work on a daemon thread of its own. What the work throws comes out of the future. */
public final class Background {
    private Background() {}

    /** Work without a result. */
    public interface Action {
        void run() throws Exception;
    }

    public static <T> Future<T> call(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    public static Future<Void> start(Action work) {
        return call(() -> {
            work.run();
            return null;
        });
    }
}
