package targets;

/** Passes every kind of place where a debugger can stop it, round after round. */
public final class Stops {
    static final Object LOCK = new Object();
    static Object stored;

    private Stops() {}

    public static void main(String[] arguments) {
        while (true) {
            String outcome;
            try {
                outcome = outer();
            } catch (Throwable thrown) {
                outcome = thrown.getClass().getName();
            }
            boolean ownsMonitors = Thread.holdsLock(LOCK) || Thread.holdsLock(Stops.class);
            stored = outcome.concat(ownsMonitors ? " with a monitor" : "");
            stored = null; // @round
        }
    }

    static String outer() throws InterruptedException {
        String inner = middle(1L << 40, new String("text"));
        return "<".concat(inner);
    }

    static String middle(long large, String text) throws InterruptedException {
        String inner = inner(large, 0.5, text);
        return "(".concat(inner);
    }

    static synchronized String inner(long large, double half, String text)
            throws InterruptedException {
        Object before = stored;
        stored = new int[] {1}; // @line
        try {
            throw new IllegalStateException();
        } catch (IllegalStateException expected) {
            half++;
        }
        synchronized (LOCK) {
            LOCK.wait(1);
        }
        Runtime.getRuntime().availableProcessors();
        return text.concat(large == 1L << 40 && half == 1.5 && before == null ? "" : " changed");
    }

    static String collect() {
        System.gc();
        return "collected";
    }
}
