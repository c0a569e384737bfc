/*
 * A stack of frames: main calls a, a calls b, b calls c, and c throws. Each frame has locals of its
 * own, and all four are still whole when jdb stops on the uncaught exception.
 *
 * jdb> stop in CallChain.c
 * jdb> cont
 * jdb> where
 * jdb> locals
 * jdb> up
 * jdb> locals
 * jdb> up
 * jdb> locals
 * jdb> up
 * jdb> locals
 * jdb> cont
 * jdb> where
 * jdb> locals
 * jdb> cont
 */
public class CallChain {
    public static void main(String[] args) {
        int start = 1;
        a(start);
    }

    static void a(int count) {
        long doubled = count * 2L;
        b(doubled, "from a");
    }

    static void b(long total, String origin) {
        double half = total / 2.0;
        c(half, origin + " and b");
    }

    static void c(double share, String path) {
        String message = "方法 c 出错了";
        throw new RuntimeException(message);
    }
}
