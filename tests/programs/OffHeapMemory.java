// options: -XX:MaxDirectMemorySize=8m
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Direct buffers, which only a collection frees, and mapped files. */
public class OffHeapMemory {
    private static final int MEGABYTE = 1 << 20;

    private static void directBuffers() {
        long sum = 0;
        for (int i = 0; i < 40; i++) {
            ByteBuffer buffer = ByteBuffer.allocateDirect(MEGABYTE);
            sum += buffer.putInt(MEGABYTE - 4, i).getLong(MEGABYTE - 8);
        }
        System.out.println("five times the limit: " + sum);
    }

    private static void mappedFile() throws IOException {
        Path file = Path.of("mapped");
        try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
            MappedByteBuffer shared = channel.map(FileChannel.MapMode.READ_WRITE, 0, 12);
            MappedByteBuffer copy = channel.map(FileChannel.MapMode.PRIVATE, 0, 12);
            shared.asShortBuffer().put(new short[] {1, 2, 3, 4, -5, 6});
            System.out.println(copy.load().getLong(4));
            copy.put(0, (byte) 9);
            shared.force();
        }
        System.out.println(Arrays.toString(Files.readAllBytes(file)));
    }

    /** HotSpot throws some time after the access, but by the end of the next call into the VM. */
    private static void touch(String title, Runnable access) {
        try {
            access.run();
            Thread.yield();
            System.out.println(title + " succeeds");
        } catch (InternalError error) {
            System.out.println(title + " fails: " + error.getMessage().startsWith("a fault occurred"));
        }
    }

    private static void shrunkenFile() throws IOException {
        try (FileChannel channel = FileChannel.open(Path.of("shrunken"), CREATE, READ, WRITE)) {
            MappedByteBuffer buffer = channel.map(FileChannel.MapMode.READ_WRITE, 0, MEGABYTE);
            int lost = MEGABYTE / 2;
            channel.truncate(1);
            touch("reading what is left", () -> buffer.get(0));
            touch("reading", () -> buffer.getLong(lost));
            touch("writing", () -> buffer.putInt(lost, 1));
            touch("copying out", () -> buffer.get(lost, new byte[100]));
            touch("copying in", () -> buffer.put(lost, new byte[100]));
            touch("copying within", () -> buffer.put(0, buffer, lost, 100));
            channel.write(ByteBuffer.allocate(1), MEGABYTE);
            touch("writing once it has grown", () -> buffer.putInt(lost, 1));
        }
    }

    public static void main(String[] arguments) throws IOException {
        directBuffers();
        mappedFile();
        shrunkenFile();
    }
}
