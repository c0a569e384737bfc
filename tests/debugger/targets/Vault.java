package targets;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Date;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;

/** Has methods of every kind to invoke in the past, and a lock that another thread holds. */
public final class Vault {
    static final Object LOCK = new Object();
    static int gold;

    private Vault() {}

    record Coin(String name, double worth) {}

    public static void main(String[] arguments) throws InterruptedException {
        CountDownLatch locked = new CountDownLatch(1); // @start
        CountDownLatch done = new CountDownLatch(1);
        Thread guard = new Thread(() -> guard(locked, done), "guard");
        guard.start();
        locked.await();
        Coin coin = new Coin("ducat", 2.5);
        gold = 1; // @guarded
        gold = 2;
        done.countDown();
        guard.join();
        System.out.println(gold + " " + coin.name()); // @end
    }

    static void guard(CountDownLatch locked, CountDownLatch done) {
        synchronized (LOCK) {
            locked.countDown(); // @lock
            try {
                done.await();
            } catch (InterruptedException problem) {
                throw new IllegalStateException(problem);
            }
        }
    }

    static String formatted() {
        return String.format("%03d %.2f %s", gold, 1.5, new BigDecimal("1e3"));
    }

    static String streamed() {
        return List.of(1, 2, 3).stream().map(number -> "#" + number).collect(Collectors.joining());
    }

    static String dated() {
        return Instant.EPOCH + " " + Duration.ofMinutes(gold + 90);
    }

    static String inLocalTime() {
        return new Date(Duration.ofDays(100).toMillis()).toString().replaceAll(".* ", "");
    }

    static String inTokyo() {
        return Instant.EPOCH.atZone(ZoneId.of("Asia/Tokyo")).toLocalTime().toString();
    }

    static String offTheHeap() {
        return "" + ByteBuffer.allocateDirect(8).putInt(4, 5).getLong(0);
    }

    static String withMissingClass() throws ClassNotFoundException {
        return Class.forName("no.Such").getName();
    }

    static String withClassInJar() throws ClassNotFoundException {
        return Class.forName("org.objectweb.asm.Opcodes").getSimpleName();
    }

    static void quit() {
        System.exit(9);
    }

    static String withNewClass() {
        return new Object() {
            @Override
            public String toString() {
                return "new";
            }
        }.toString();
    }

    static String patient() throws InterruptedException {
        Thread.sleep(Long.MAX_VALUE);
        for (int count = 0; count < 100; count++) {
            gold += new byte[1 << 20].length;
        }
        System.gc();
        return "slept";
    }

    static void loud() {
        System.out.println("printed in the past");
    }

    static void blocked() {
        synchronized (LOCK) {
            gold = -1;
        }
    }
}
