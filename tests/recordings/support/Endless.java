import java.util.Random;

/** Prints random lines, which do not compress. Stops after the given number, or waits for ever. */
public class Endless {
    public static void main(String[] arguments) throws InterruptedException {
        for (int i = 0; i < Integer.parseInt(arguments[0]); i++) {
            System.out.println(new Random().nextLong());
        }
        System.out.println("done");
        if (arguments.length > 1) Thread.currentThread().join();
    }
}
