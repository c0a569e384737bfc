// options: -Xlog:disable
/** A thread whose stack cannot be allocated is not started, and the program goes on. */
public class StackTooLarge {
    public static void main(String[] arguments) throws InterruptedException {
        for (long size : new long[] {1L << 50, 1, 64 << 20}) {
            Thread thread = new Thread(null, () -> System.out.println("ran"), "sized", size);
            try {
                thread.start();
                thread.join();
            } catch (OutOfMemoryError error) {
                System.out.println(error);
            }
            System.out.println(thread.getState());
        }
    }
}
