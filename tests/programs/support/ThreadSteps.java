/** What the tests of threads do again and again. */
class ThreadSteps {
    static volatile long spins;

    static Thread startUntil(Thread.State state, Runnable body) {
        Thread thread = new Thread(body);
        thread.setUncaughtExceptionHandler((t, thrown) -> System.out.println("uncaught " + thrown));
        thread.start();
        while (thread.getState() != state) Thread.yield();
        return thread;
    }

    static void sleep(long milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException | IllegalArgumentException exception) {
            System.out.println(exception + " " + Thread.interrupted());
        }
    }

    static void spin() {
        while (true) spins++;
    }
}
