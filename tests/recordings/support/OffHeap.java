import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Random;

/** Fills a direct buffer of 1 MB with random bytes, and reads all of it the given number of times. */
public class OffHeap {
    static final VarHandle LONGS =
            MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    static long sum(ByteBuffer buffer) {
        long sum = 0;
        for (int i = 0; i < buffer.capacity(); i += Long.BYTES) sum = sum * 31 + buffer.getLong(i);
        return sum;
    }

    public static void main(String[] arguments) throws IOException {
        Random random = new Random();
        ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
        while (buffer.hasRemaining()) buffer.putLong(random.nextLong());
        for (int pass = 0; pass < Integer.parseInt(arguments[0]); pass++) {
            buffer.position(4097).limit(300_000).compact();
            LONGS.getAndAdd(buffer.clear(), 64, 1L);
            System.out.println(sum(buffer));
        }
        // The kernel writes here, behind Java's back.
        try (FileChannel noise = FileChannel.open(Path.of("/dev/urandom"))) {
            noise.read(buffer.position(4000).limit(9000));
        }
        System.out.println(sum(buffer.clear()));
    }
}
