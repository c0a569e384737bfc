import java.io.FileInputStream;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;

/** Prints things that differ from run to run, or from one tuning of the VM to the next. */
public class Sample extends Thread {
    static final StringBuffer turns = new StringBuffer();
    static Object kept;
    static int depth;

    Sample(String name) {
        super(name);
    }

    @Override
    public void run() {
        for (int i = 0; i < 20_000; i++) {
            if (Integer.toString(i).endsWith("000")) turns.append(getName());
        }
    }

    static void recurse() {
        depth++;
        recurse();
    }

    static void show(String label, Object value) {
        System.out.println(label.concat(": ").concat(value.toString()));
    }

    static int allocationsUntilCleared() {
        WeakReference<Object> reference = new WeakReference<>(new Object());
        int count = 0;
        for (; reference.get() != null; count++) kept = new int[20];
        return count;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        show("clock", System.nanoTime());
        show("input", new String(System.in.readAllBytes()).strip());
        try (FileInputStream file = new FileInputStream(arguments[0])) {
            show("file", new String(file.readAllBytes()).strip());
            ByteBuffer direct = ByteBuffer.allocateDirect(64).putLong(System.nanoTime());
            file.getChannel().read(direct, 0);
            show("direct", direct.getLong(0) ^ direct.getLong(8) ^ direct.getLong(56));
        }
        Sample[] racers = {new Sample("a"), new Sample("b")};
        for (Sample racer : racers) racer.start();
        for (Sample racer : racers) racer.join();
        show("turns", turns);
        try {
            recurse();
        } catch (StackOverflowError overflow) {
            show("depth", depth);
        }
        show("cleared after", allocationsUntilCleared());
        show("free memory", Runtime.getRuntime().freeMemory());
        show("sine", Double.doubleToRawLongBits(Math.sin(depth)));
        show("hash", new Object().hashCode());
        System.err.println("on standard error");
        System.exit(3);
    }
}
