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

    public static void main(String[] arguments) throws IOException {
        directBuffers();
        mappedFile();
    }
}
