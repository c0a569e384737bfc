// jdk: 21 25
// javac: --enable-preview --release ${release} -Xlint:-preview
// options: --enable-preview --enable-native-access=ALL-UNNAMED -Dnative=${native}
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;

/** Foreign functions that block, nest and start threads, and arenas that threads share. */
public class ForeignThreads {
    static final FunctionDescriptor UNARY = FunctionDescriptor.of(JAVA_INT, JAVA_INT);
    static final MethodHandle CALL_BACK = Foreign.downcall("callBack", UNARY.insertArgumentLayouts(0, ADDRESS));

    interface Work {
        void run() throws Throwable;
    }

    static void attempt(Work work) {
        try {
            work.run();
        } catch (Throwable thrown) {
            System.out.println(thrown.getClass().getName());
        }
    }

    static int callBack(MemorySegment java, int argument) {
        try {
            return (int) CALL_BACK.invokeExact(java, argument);
        } catch (Throwable thrown) {
            throw new AssertionError(thrown);
        }
    }

    static void sort(Arena arena) throws Throwable {
        MemorySegment numbers = arena.allocate(24, 4).copyFrom(MemorySegment.ofArray(new int[] {5, -1, 9, 3, 3, 0}));
        var pointer = ADDRESS.withTargetLayout(JAVA_INT);
        MemorySegment order = Foreign.upcall(arena, FunctionDescriptor.of(JAVA_INT, pointer, pointer), pair -> {
            System.gc();
            return ((MemorySegment) pair[0]).get(JAVA_INT, 0) - ((MemorySegment) pair[1]).get(JAVA_INT, 0);
        });
        Foreign.downcall("qsort", FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS))
                .invokeExact(numbers, 6L, 4L, order);
        System.out.println(Arrays.toString(numbers.toArray(JAVA_INT)));
    }

    static void nest(Arena arena) throws Throwable {
        AtomicReference<MemorySegment> self = new AtomicReference<>();
        self.set(Foreign.upcall(arena, UNARY, values -> {
            int number = (int) values[0];
            if (number > 1) return number + callBack(self.get(), number - 1);
            System.out.println("frames of callBack: " + StackWalker.getInstance()
                    .walk(frames -> frames.filter(frame -> frame.getMethodName().equals("callBack")).count()));
            return 1;
        }));
        System.out.println(callBack(self.get(), 20));
    }

    /** The writer runs only if the reader's call leaves the other threads running. */
    static void block(Arena arena, Thread.Builder threads) throws Throwable {
        MemorySegment ends = arena.allocate(8, 4);
        Foreign.downcall("pipe", FunctionDescriptor.ofVoid(ADDRESS)).invokeExact(ends);
        FunctionDescriptor transfer = FunctionDescriptor.of(JAVA_LONG, JAVA_INT, ADDRESS, JAVA_LONG);
        MethodHandle read = Foreign.downcall("read", transfer);
        MethodHandle write = Foreign.downcall("write", transfer);
        Arena shared = Arena.ofShared();
        MemorySegment received = shared.allocate(5);
        Thread reader = threads.start(() -> attempt(() -> read.invoke(ends.get(JAVA_INT, 0), received, 5L)));
        reader.join(100);
        System.out.println("the reader waits: " + reader.isAlive());
        write.invoke(ends.get(JAVA_INT, 4), Foreign.text(arena, "hello"), 5L);
        reader.join();
        System.out.println(new String(received.toArray(JAVA_BYTE)));
        shared.close();
    }

    static void callFromC(Arena arena) throws Throwable {
        List<Thread> callers = new ArrayList<>();
        MemorySegment square = Foreign.upcall(arena, UNARY, values -> {
            callers.add(Thread.currentThread());
            return (int) values[0] * (int) values[0];
        });
        System.out.println(Foreign.downcall("callOnNewThread", FunctionDescriptor.of(JAVA_INT, ADDRESS))
                .invoke(square));
        Thread caller = callers.get(0);
        System.out.println("threads: " + callers.stream().distinct().count() + ", daemon: "
                + caller.isDaemon() + ", alive: " + caller.isAlive());
    }

    static void countPerThread() throws Throwable {
        MethodHandle count = Foreign.downcall("countCalls", FunctionDescriptor.of(JAVA_INT));
        Work twice = () -> System.out.println("calls: " + count.invoke() + " " + count.invoke());
        twice.run();
        Thread.ofPlatform().start(() -> attempt(twice)).join();
        twice.run();
    }

    static void closeDuringCall() throws Throwable {
        Arena shared = Arena.ofShared();
        MemorySegment closer = Foreign.upcall(shared, UNARY, values -> {
            attempt(shared::close);
            return 0;
        });
        callBack(closer, 0);
        shared.close();
        attempt(() -> CALL_BACK.invoke(closer, 0));
    }

    static void closeUnderReaders() throws InterruptedException {
        Arena shared = Arena.ofShared();
        MemorySegment memory = shared.allocate(1 << 22, 8).fill((byte) 1);
        CountDownLatch reading = new CountDownLatch(3);
        List<Thread> readers = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            readers.add(Thread.ofPlatform().start(() -> attempt(() -> {
                reading.countDown();
                for (int at = 0; memory.get(JAVA_BYTE, at) == 1; at = (at + 4099) % (1 << 22)) {}
            })));
        }
        reading.await();
        // JDK 21 refuses while a thread is in the middle of an access.
        while (shared.scope().isAlive()) {
            try {
                shared.close();
            } catch (IllegalStateException inUse) {
                Thread.yield();
            }
        }
        for (Thread reader : readers) reader.join();
    }

    public static void main(String[] arguments) throws Throwable {
        try (Arena arena = Arena.ofShared()) {
            sort(arena);
            nest(arena);
            block(arena, Thread.ofPlatform());
            block(arena, Thread.ofVirtual());
            callFromC(arena);
        }
        countPerThread();
        closeDuringCall();
        closeUnderReaders();
    }
}
