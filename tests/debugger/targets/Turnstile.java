package targets;

/** Stands where the library's own locks are held, makes a bare call, and has a thread queue up. */
public final class Turnstile {
    static final Object GATE = new Object();
    static int passes;

    private Turnstile() {}

    public static void main(String[] arguments) throws InterruptedException {
        synchronized (Thread.class) {
            pass(); // @call
        }
        Thread visitor = new Thread(Turnstile::visit, "visitor");
        holdUp(visitor);
        visitor.join();
        System.out.println(passes);
    }

    static void holdUp(Thread visitor) {
        synchronized (GATE) {
            if (visitor.getState() == Thread.State.NEW) visitor.start();
            while (visitor.getState() == Thread.State.RUNNABLE) Thread.yield();
            Thread.yield();
            passes++; // @queued
        }
    }

    static void pass() {
        passes++; // @pass
    }

    static void visit() {
        synchronized (GATE) {
            passes++;
            passes++;
        }
    }
}
