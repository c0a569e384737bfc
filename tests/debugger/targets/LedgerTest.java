package targets;

import static org.junit.jupiter.api.Assertions.assertEquals;

import agent.CaptureAgent;
import agent.CaptureStorage;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** JUnit tests whose verdicts depend on what a debugger does to them. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
public final class LedgerTest {
    static volatile boolean waiting;
    static volatile boolean hurry;

    /** The class under test. */
    public static final class Ledger {
        final Map<String, Integer> entries = new LinkedHashMap<>();

        synchronized int add(String name, int amount) {
            entries.merge(name, amount, Integer::sum); // @add
            return total(); // @added
        }

        int total() {
            int total = 0; // @total
            for (int amount : entries.values()) {
                total += amount;
            }
            return total;
        }

        String currency() {
            return "pounds"; // @currency
        }

        @Override
        public String toString() {
            return "ledger of " + entries;
        }
    }

    /** Never loaded by the program: the debugger defines it, as it would to evaluate a lambda. */
    public static final class Helper {
        private Helper() {}

        public static String shout(Object subject) {
            return subject.toString().toUpperCase();
        }
    }

    @Test
    @Order(1)
    void isInspected() {
        Ledger ledger = new Ledger();
        for (int amount = 1; amount <= 3; amount++) {
            int total = ledger.add("entry " + amount, amount); // @loop
            assertEquals(total, ledger.total());
        }
    }

    @Test
    @Order(2)
    void isPaused() {
        dawdle();
    }

    @Test
    @Order(3)
    void isReset() {
        assertEquals(10, new Ledger().add("twice", 5)); // @reset
    }

    @Test
    @Order(4)
    void isForced() {
        assertEquals(99, new Ledger().total());
    }

    @Test
    @Order(5)
    void isThrownInto() {
        assertEquals(0, new Ledger().total());
    }

    @Test
    @Order(6)
    void isSwapped() {
        assertEquals("euros", new Ledger().currency());
    }

    @Test
    @Order(7)
    void isWatchedByTheAgent() {
        new FutureTask<>(() -> new FileOutputStream(FileDescriptor.out)).run();
        CompletableFuture.supplyAsync(Throwable::new, Runnable::run).join();
        assertEquals(CaptureAgent.PATCHED,
                CaptureAgent.PATCHED.stream().filter(CaptureStorage::hasSeen).toList());
    }

    /** Takes until the debugger says to hurry. */
    static String dawdle() {
        hurry = false;
        waiting = true;
        while (!hurry) {
            idle();
        }
        waiting = false;
        return "at last";
    }

    static void idle() {}
}
