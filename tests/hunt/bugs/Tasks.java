package bugs;

import static bugs.Bugs.check;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Executors, futures and virtual threads. */
public final class Tasks {
    private static int count;
    private static volatile String result;

    private Tasks() {}

    public static void pooledIncrement(boolean isFixed) throws Exception {
        countOn(Executors.newFixedThreadPool(isFixed ? 1 : 3), false);
    }

    public static void virtualIncrement(boolean isFixed) throws Exception {
        Object pool = Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        countOn((ExecutorService) pool, isFixed);
    }

    public static void awaitsOnlyTheLast(boolean isFixed) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        AtomicInteger done = new AtomicInteger();
        Future<?> first = pool.submit(done::incrementAndGet);
        pool.submit(done::incrementAndGet).get();
        if (isFixed) first.get();
        pool.shutdown();
        check(done.get() == 2);
    }

    public static void joinsTheWrongStage(boolean isFixed) throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        CompletableFuture<String> source = CompletableFuture.supplyAsync(() -> "value", pool);
        CompletableFuture<Void> stored = source.thenAccept(value -> result = value);
        (isFixed ? stored : source).join();
        pool.shutdown();
        check(result != null);
    }

    public static void shutDownTooSoon(boolean isFixed) throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        AtomicInteger done = new AtomicInteger();
        pool.execute(done::incrementAndGet);
        pool.execute(done::incrementAndGet);
        Thread.sleep(50);
        if (isFixed) {
            pool.shutdown();
        } else {
            pool.shutdownNow();
        }
        check(pool.awaitTermination(30, TimeUnit.SECONDS) && done.get() == 2);
    }

    private static void countOn(ExecutorService pool, boolean locks) throws Exception {
        Bugs.Work increment = Bugs.guardedIf(locks, () -> count++);
        List<Future<?>> futures = new ArrayList<>();
        for (int task = 0; task < 4; task++) {
            futures.add(pool.submit(() -> {
                increment.run();
                return null;
            }));
        }
        for (Future<?> future : futures) future.get();
        pool.shutdown();
        check(count == 4);
    }
}
