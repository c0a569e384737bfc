import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Two processes add to counters in one mapped file, and lose no update. */
public class SharedMemory {
    private static final int ARRIVALS = 0;
    private static final int INT_COUNTER = 4;
    private static final int LONG_COUNTER = 8;
    private static final int ROUNDS = 100_000;
    private static final VarHandle INTS =
            MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());
    private static final VarHandle LONGS =
            MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Process child = arguments.length == 0 ? OwnVm.with("SharedMemory", "child").start() : null;
        try (FileChannel file = FileChannel.open(Path.of("counters"), CREATE, READ, WRITE)) {
            ByteBuffer shared = file.map(FileChannel.MapMode.READ_WRITE, 0, 16);
            count(shared);
            if (child == null) return;
            System.out.println("the child's status: " + child.waitFor());
            System.out.println((int) INTS.getVolatile(shared, INT_COUNTER) + " "
                    + (long) LONGS.getVolatile(shared, LONG_COUNTER));
        }
    }

    private static void count(ByteBuffer shared) {
        int arrivals = (int) INTS.getAndAdd(shared, ARRIVALS, 1);
        while (arrivals < 2) arrivals = (int) INTS.getVolatile(shared, ARRIVALS);
        for (int round = 0; round < ROUNDS; round++) {
            INTS.getAndAdd(shared, INT_COUNTER, 1);
            LONGS.getAndAdd(shared, LONG_COUNTER, 1L << 32);
        }
    }
}
