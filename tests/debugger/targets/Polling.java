package targets;

import java.io.IOException;

/** Spins until its own code is swapped, and then ends at the first input. */
public final class Polling {
    private Polling() {}

    static boolean isDone() {
        return false;
    }

    public static void main(String[] arguments) throws IOException {
        System.out.println("polling");
        while (!isDone()) {
            Thread.onSpinWait();
        }
        System.out.println("released");
        System.in.read();
    }
}
