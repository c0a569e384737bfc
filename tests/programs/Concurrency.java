import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Exchanger;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.RecursiveTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.stream.IntStream;

/** java.util.concurrent under contention, in results that no schedule may change. */
public class Concurrency {
    private static final int WORKERS = 4;
    private static final int ROUNDS = 2000;
    private static final ExecutorService POOL = Executors.newFixedThreadPool(WORKERS);
    private static long counter;

    interface Step {
        void take(int worker, int round) throws Exception;
    }

    private static void together(Step step) throws Exception {
        List<Future<?>> results = new ArrayList<>();
        for (int i = 0; i < WORKERS; i++) {
            int worker = i;
            results.add(POOL.submit(() -> {
                for (int round = 0; round < ROUNDS; round++) step.take(worker, round);
                return null;
            }));
        }
        for (Future<?> result : results) result.get();
    }

    /** Loses an update unless the caller keeps the others out. */
    private static void countSlowly(int round) {
        long seen = counter;
        if (round % 50 == 0) Thread.yield();
        counter = seen + 1;
    }

    private static void locks() throws Exception {
        for (Lock lock : List.of(new ReentrantLock(), new ReentrantLock(true),
                     new ReentrantReadWriteLock().writeLock(), new StampedLock().asWriteLock())) {
            together((worker, round) -> {
                lock.lockInterruptibly();
                countSlowly(round);
                lock.unlock();
            });
        }
        Semaphore semaphore = new Semaphore(1);
        together((worker, round) -> {
            while (!semaphore.tryAcquire(1, TimeUnit.MICROSECONDS)) Thread.onSpinWait();
            countSlowly(round);
            semaphore.release();
        });
        System.out.println("counted " + counter);
    }

    private static void handOvers() throws Exception {
        List<BlockingQueue<Integer>> queues = List.of(
                new ArrayBlockingQueue<>(3), new SynchronousQueue<>(), new LinkedTransferQueue<>());
        LongAdder sum = new LongAdder();
        for (BlockingQueue<Integer> queue : queues) {
            together((worker, round) -> {
                if (worker % 2 == 0) queue.put(round);
                else sum.add(queue.take());
            });
        }
        Exchanger<Integer> exchanger = new Exchanger<>();
        CyclicBarrier barrier = new CyclicBarrier(WORKERS, sum::increment);
        together((worker, round) -> {
            if (round % 20 != 0) return;
            sum.add(exchanger.exchange(worker));
            barrier.await();
        });
        System.out.println("handed over " + sum);
    }

    private static void collections() throws Exception {
        for (Map<Integer, Integer> map : List.<Map<Integer, Integer>>of(
                     new ConcurrentHashMap<>(), new ConcurrentSkipListMap<>())) {
            together((worker, round) -> map.merge(round * 31 % 500, worker + round, Integer::sum));
            System.out.println("merged " + new TreeMap<>(map).toString().hashCode());
        }
    }

    @SuppressWarnings("serial")
    static class Fibonacci extends RecursiveTask<Integer> {
        private final int n;

        Fibonacci(int n) {
            this.n = n;
        }

        @Override
        protected Integer compute() {
            if (n < 2) return n;
            var left = new Fibonacci(n - 1).fork();
            return new Fibonacci(n - 2).compute() + left.join();
        }
    }

    private static void tasks() throws Exception {
        System.out.println(new ForkJoinPool(WORKERS).invoke(new Fibonacci(20)));
        System.out.println(IntStream.range(0, 50_000).parallel().mapToLong(i -> i ^ 5).sum());
        Outcome.show("failed stage",
                CompletableFuture.supplyAsync(() -> "1x", POOL)
                        .thenApplyAsync(Integer::valueOf)::join);
        Outcome.show(
                "timed out", new CompletableFuture<>().orTimeout(1, TimeUnit.MILLISECONDS)::get);
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        CountDownLatch beats = new CountDownLatch(3);
        timer.scheduleAtFixedRate(beats::countDown, 0, 1, TimeUnit.MILLISECONDS);
        beats.await();
        timer.shutdown();
    }

    /** A thread that spins without any call must not keep the others from running. */
    private static void spinning() throws Exception {
        AtomicInteger turn = new AtomicInteger();
        together((worker, round) -> {
            if (round >= 3) return;
            while (turn.get() % WORKERS != worker) continue;
            turn.incrementAndGet();
        });
        System.out.println("turns " + turn);
    }

    private static void cancellation() throws Exception {
        CountDownLatch started = new CountDownLatch(1);
        Future<Object> blocked = POOL.submit(() -> {
            started.countDown();
            return new SynchronousQueue<>().take();
        });
        started.await();
        POOL.shutdownNow();
        Outcome.show("interrupted", blocked::get);
        System.out.println(POOL.awaitTermination(1, TimeUnit.DAYS));
    }

    public static void main(String[] arguments) throws Exception {
        locks();
        handOvers();
        collections();
        tasks();
        spinning();
        cancellation();
    }
}
