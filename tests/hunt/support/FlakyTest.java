import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Of these two tests, one fails under a rare schedule. */
public class FlakyTest {
    private int count;

    private static void twice(Runnable work) throws InterruptedException {
        Thread other = new Thread(work, "other");
        other.start();
        work.run();
        other.join();
    }

    @Test
    void plainCount() throws InterruptedException {
        twice(() -> count++);
        assertEquals(2, count);
    }

    @Test
    void atomicCount() throws InterruptedException {
        AtomicInteger atomic = new AtomicInteger();
        twice(atomic::incrementAndGet);
        assertEquals(2, atomic.get());
    }
}
