package targets;

import java.util.concurrent.locks.LockSupport;

/** Has a thread that counts rounds for ever, and one on which an invoke can hang. */
public final class Porter {
    private Porter() {}

    public static void main(String[] arguments) {
        new Thread(Porter::walkRounds, "rounds").start();
        System.out.println("on duty"); // @duty
    }

    static void walkRounds() {
        for (long round = 0; ; round++) {
            LockSupport.parkNanos(1); // @round
        }
    }

    static void hang() {
        System.out.println("hanging");
        while (true) LockSupport.park();
    }
}
