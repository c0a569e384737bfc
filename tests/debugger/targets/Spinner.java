package targets;

/** Spins, with no call in its loop, until a debugger sets its flag. */
public final class Spinner {
    static volatile boolean done;

    private Spinner() {}

    public static void main(String[] arguments) {
        System.out.println("spinning");
        while (!done) { /* One line, so that every suspension finds it here. */ } // @loop
        System.out.println("released"); // @released
    }
}
