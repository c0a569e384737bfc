/*
 * The size of a thread's stack: endless recursion ends in a StackOverflowError. Run it with
 * -Xss256k, -Xss1m and -Xss4m: the depth grows with the stack, and falls with bigger frames.
 *
 * jdb> stop in Recursion.smallFrames
 * jdb> cont
 * jdb> cont
 * jdb> cont
 * jdb> where
 * jdb> print Recursion.depth
 * jdb> clear Recursion.smallFrames
 * jdb> cont
 */
public class Recursion {
    static int depth;

    public static void main(String[] args) {
        try {
            smallFrames();
        } catch (StackOverflowError overflow) {
            System.out.println("small frames: " + depth);
        }
        depth = 0;
        try {
            bigFrames(1, 2, 3, 4, 5, 6);
        } catch (StackOverflowError overflow) {
            System.out.println("big frames: " + depth);
        }
    }

    static void smallFrames() {
        depth++;
        smallFrames();
    }

    static void bigFrames(long a, long b, long c, long d, long e, long f) {
        depth++;
        bigFrames(b, c, d, e, f, a);
    }
}
