/*
 * Exception tables: `divide` has no handler, so its frame is dropped; `guarded` has one for the
 * finally block, which throws again; and main's catches.
 *
 * jdb> catch java.lang.ArithmeticException
 * jdb> cont
 * jdb> where
 * jdb> locals
 * jdb> step
 * jdb> where
 * jdb> cont
 * jdb> step
 * jdb> next
 * jdb> print problem.getMessage()
 * jdb> cont
 */
public class TryFinally {
    public static void main(String[] args) {
        try {
            guarded(0);
        } catch (ArithmeticException problem) {
            System.out.println("caught: " + problem.getMessage());
        } finally {
            System.out.println("finally in main");
        }
    }

    static int guarded(int divisor) {
        try {
            return divide(10, divisor);
        } finally {
            System.out.println("finally in guarded");
        }
    }

    static int divide(int dividend, int divisor) {
        return dividend / divisor;
    }
}
