// also: stress

import java.util.concurrent.CountDownLatch;

/** What initialises a class, in which order, and what follows when that fails or is contended. */
public class ClassInitialization {
    static int note(String event) {
        System.out.println(event);
        return 1;
    }

    interface Plain { int PLAIN = note("Plain"); void plain(); }
    interface Top { int TOP = note("Top"); default void top() { } }
    interface Middle extends Top { int MIDDLE = note("Middle"); }
    interface Bottom extends Middle { int BOTTOM = note("Bottom"); default void bottom() { } }
    interface Other { int OTHER = note("Other"); private void other() { } }
    interface Lone extends Unused { int LONE = note("Lone"); }
    interface Unused { int UNUSED = note("Unused"); default void unused() { } }

    static class Base { static int inherited = note("Base"); static void call() { } }

    static class Derived extends Base implements Plain, Bottom, Other {
        static final int CONSTANT = 7;
        static { note("Derived"); }

        @Override
        public void plain() { }
    }

    static class Ping { static int value = Pong.value + 1; }
    static class Pong { static int value = Ping.value + 10; }

    static class Failing { static int value = 1 / (note("Failing") - 1); }
    static class FailingChild extends Failing { static int own = note("FailingChild"); }

    static class Erring {
        static int value = fail();

        static int fail() {
            throw new AssertionError();
        }
    }

    static final CountDownLatch ENTERED = new CountDownLatch(1);
    static final CountDownLatch RELEASED = new CountDownLatch(1);

    static class Slow {
        static int value;

        static {
            ENTERED.countDown();
            await(RELEASED);
            value = 42;
        }
    }

    static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (Error e) {
            e.printStackTrace(System.out);
        }
    }

    /** An interrupt neither ends the wait for an initialiser nor is lost in it. */
    static void contend() throws InterruptedException {
        Thread initializer = new Thread(() -> Slow.value++);
        initializer.start();
        await(ENTERED);
        CountDownLatch arrived = new CountDownLatch(1);
        Thread waiter = new Thread(() -> {
            Thread.currentThread().interrupt();
            arrived.countDown();
            note("waited for it: " + (Slow.value >= 42) + ", interrupted: " + Thread.interrupted());
        });
        waiter.start();
        await(arrived);
        Thread.yield();
        RELEASED.countDown();
        waiter.join();
    }

    public static void main(String[] arguments) throws Exception {
        note("passive uses " + Derived.CONSTANT + new Derived[1].length
                + Derived.class.getSimpleName());
        Class.forName(Derived.class.getName(), false, ClassLoader.getSystemClassLoader());
        Derived.call();
        note("new");
        new Derived();
        note("field of an interface " + Lone.LONE);
        note("cycle " + Ping.value + " " + Pong.value);
        for (int round = 0; round < 2; round++) {
            attempt(() -> FailingChild.own++);
            attempt(() -> Failing.value++);
            attempt(() -> Erring.value++);
        }
        contend();
    }
}
